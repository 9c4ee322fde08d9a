class Node
  attr_accessor :peer
  def initialize(name) = @name = name
end
a, b = Node.new("a"), Node.new("b")
a.peer, b.peer = b, a
p a
class Login
  def initialize = (@user, @password = "kim", "secret")
  private def instance_variables_to_inspect = [:@user]
end
p Login.new, self, Object.new, Class.new, Module.new, Class.new.new
p a.instance_variable_defined?(:@peer), a.instance_variables, nil.to_a, nil & 1, true ^ true, nil.inspect, 1.object_id, nil.object_id
p a <=> a, a <=> b, a === a, a.then { 1 }, Node <=> Object, Node < Comparable, Class.instance_of?(Class)
