# A typical short program: a few classes, a mixin, a collection and some output.
module Tame
  def greet(person) = "#{name} greets #{person}"
end

class Pet
  include Tame
  attr_reader :name, :age

  def initialize(name, age)
    @name = name
    @age = age
  end

  def to_s = "#{name} (#{age}) says #{sound}"
end

class Dog < Pet
  def sound = "woof"
  def greet(person) = "#{super} and wags"
end

class Cat < Pet
  def sound = "miaow"
end

class Shelter
  attr_reader :pets

  def initialize = @pets = []
  def admit(pet) = pets << pet
  def total_age = pets.sum(&:age)
end

shelter = Shelter.new
rex = Dog.new("Rex", 3)
[rex, Cat.new("Tom", 7), Dog.new("Fido", 1)].each { |pet| shelter.admit(pet) }
shelter.pets.sort_by(&:age).each { |pet| puts pet }
puts rex.greet("Ann")
puts "total age #{shelter.total_age}"
