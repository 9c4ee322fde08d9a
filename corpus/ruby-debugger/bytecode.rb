# The instructions are objlens's own register bytecode, not CRuby's stack code. This keeps to those that send a message.
listing = RubyVM::InstructionSequence.compile("total = 1\n3.times { |n| total += n }").disasm
listing.each_line do |line|
  case line
  when /\A== disasm: .* at (\S+),/ then puts "code at #{$1}"
  when /\A\d+ (\w+) .*('.+').*(\(line \d+\))/ then puts "  #{$1} #{$2} #{$3}"
  end
end
