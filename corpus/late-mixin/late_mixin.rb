# Change a module after a class has included it.
module Greeting
  def greet = "Hello"
end
class Person
  include Greeting
end
person = Person.new
before = person.greet

module Greeting
  def greet = "Good morning"
  def part = "Goodbye"
end
puts "before: #{before}, after: #{person.greet}"
puts "has the new method: #{person.respond_to?(:part)}"
puts "answer: #{person.greet == before ? "no, it was copied" : "yes, at once"}"
