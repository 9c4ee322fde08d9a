# One method in a module, included under two different parents.
module Loud
  def speak = super.upcase
end
class Dog
  def speak = "woof"
end
class Cat
  def speak = "miaow"
end
class LoudDog < Dog; include Loud end
class LoudCat < Cat; include Loud end

dog, cat = LoudDog.new.speak, LoudCat.new.speak
puts "under Dog: #{dog}, under Cat: #{cat}"
puts "answer: #{dog == cat ? "to one fixed class" : "to the receiver's next ancestor"}"
