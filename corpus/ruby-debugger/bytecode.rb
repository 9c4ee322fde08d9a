# The instructions are objlens's own register bytecode, not CRuby's stack code.
puts RubyVM::InstructionSequence.compile("total = 1\n3.times { |n| total += n }").disasm
