# Each definition adds its name and passes the call on.
class Animal
  def path = ["superclass"]
end
module Included
  def path = ["included", *super]
end
module Prepended
  def path = ["prepended", *super]
end
class Dog < Animal
  include Included
  prepend Prepended
  def path = ["class", *super]
end

rex = Dog.new
def rex.path = ["singleton", *super]
puts "ancestors: #{Dog.ancestors.take_while { _1 != Object }}"
puts "answer: #{rex.path.join(", ")}"
