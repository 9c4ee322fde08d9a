# Teach one dog a trick.
class Dog; end

rex = Dog.new
tom = Dog.new
def rex.trick = "rolls over"

puts "rex #{rex.trick}; tom can: #{tom.respond_to?(:trick)}"
puts "rex is still a #{rex.class}"
owner = rex.method(:trick).owner
puts "answer: #{owner.singleton_class? ? "yes, in a singleton class" : "no"}"
