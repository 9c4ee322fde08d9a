# Take a method off its object, and call it later.
class Dog
  def initialize(name) = @name = name
  def me = self
  def to_s = @name
end

rex = Dog.new("Rex")
detached = rex.method(:me)
puts "detached: #{detached.call}"
puts "unbound and bound again: #{detached.unbind.bind(Dog.new("Tom")).call}"
puts "answer: #{detached.call.equal?(rex) ? "still that object" : detached.call.inspect}"
