# Redefine a method while an instance is alive.
class Dog
  def speak = "woof"
end
rex = Dog.new
before = rex.speak

class Dog
  def speak = "WOOF"
end
puts "before: #{before}, after: #{rex.speak}"
puts "answer: #{rex.speak == before ? "no" : "yes, at the next call"}"
