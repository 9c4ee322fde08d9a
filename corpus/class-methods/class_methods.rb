# Call the parent's factory on the subclass.
class Animal
  def self.create = new
end

class Dog < Animal; end

made = Dog.create
puts "Dog.create makes a #{made.class}"
puts "found in #{Dog.method(:create).owner}"
puts "answer: #{made.instance_of?(Dog) ? "yes, and self is the subclass" : "no"}"
