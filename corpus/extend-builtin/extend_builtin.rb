# Add a method to Integer, and send it to a literal.
before = 21.respond_to?(:double)

class Integer
  def double = self * 2
end

puts "understood before: #{before}"
puts "21.double is #{21.double}"
puts "answer: #{!before && 21.respond_to?(:double) ? "yes, by reopening it" : "no"}"
