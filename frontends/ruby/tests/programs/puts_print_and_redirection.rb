require "stringio"

puts [1, [2, [nil]]], [], "line\n", :a
puts
print 1, "a", nil, "\n"
p
p p(1, 2)
$stdout << "a" << 1 << "\n"
printf("%03d\n", 7)
$stdout = StringIO.new
puts "captured"
p :too
text = $stdout.string
$stdout = STDOUT
p text, StringIO.new("a\nb").readlines(chomp: true)
