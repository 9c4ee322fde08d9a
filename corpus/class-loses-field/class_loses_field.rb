# A class has accessors to lose, but no fields.
class Pet
  attr_accessor :age
end
rex = Pet.new
rex.age = 3

Pet.remove_method(:age, :age=)
puts "responds to age: #{rex.respond_to?(:age)}"
puts "@age: #{rex.instance_variable_get(:@age).inspect}"
puts "answer: #{rex.instance_variable_defined?(:@age) ? "they keep the value" : "they lose it"}"
