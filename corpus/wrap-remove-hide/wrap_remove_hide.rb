# Wrap a method, remove an override, and hide an inherited method.
class Animal
  def speak = "hum"
  def fly = "flaps"
end
class Dog < Animal
  def speak = "woof"
end
rex = Dog.new
done = []

Dog.prepend(Module.new { def speak = "(#{super})" })
puts "wrapped: #{rex.speak}"
done << "wrapped" if rex.speak == "(woof)"

Dog.remove_method(:speak)
puts "override removed: #{rex.speak}"
done << "removed" if rex.speak == "(hum)"

Dog.undef_method(:fly)
done << "hidden" unless rex.respond_to?(:fly)
puts "answer: #{done.join(", ")}"
