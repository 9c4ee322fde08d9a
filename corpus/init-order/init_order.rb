# The subclass decides when its parent's initialize runs.
STEPS = []
class Animal
  def initialize = STEPS << "parent"
end

class Dog < Animal
  def initialize
    STEPS << "child"
    super
    STEPS << "child again"
  end
end

Dog.new
puts "Dog#initialize calls super in the middle"
puts "answer: #{STEPS.join(", ")}"
