module Tame
  def greet = "#{@name} wags"
end
class Pet
  def initialize(name) = @name = name
  def greet = "#{@name} stares"
end
class Dog < Pet; end
Dog.include Tame

rex, fido = Dog.new("Rex"), Dog.new("Fido")
def rex.fetch = "a stick"
puts rex.greet
