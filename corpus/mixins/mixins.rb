# Mix a greeting into a class, then ask where the method lives.
module Greeting
  def greet = "Hello, #{name}"
end
class Person
  def name = "Ada"
end

person = Person.new
Person.include Greeting
puts person.greet
owner = person.method(:greet).owner
puts "greet belongs to #{owner}"
puts "answer: #{owner == Person ? "copied into the class" : "a module joins the ancestors"}"
