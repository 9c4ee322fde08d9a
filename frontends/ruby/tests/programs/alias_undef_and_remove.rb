class Parent
  def greet = "parent #{__method__}/#{__callee__}"
  def leave = "bye"
end
class Child < Parent
  def greet = "child, #{super}"
  alias hello greet
  alias_method :exit_now, :leave
  def leave = "later"
  def self.method_removed(name) = puts("removed #{name}")
  def self.method_undefined(name) = puts("undefined #{name}")
end
c = Child.new
puts c.hello, c.exit_now, c.leave
Child.remove_method :leave
puts c.leave
Child.undef_method :leave
p c.respond_to?(:leave), Parent.new.leave, c.exit_now, Child.undefined_instance_methods
p c.method(:hello), c.method(:exit_now).owner, c.method(:hello) == c.method(:greet)
%i[remove_method undef_method instance_method].each do |verb|
  Child.send(verb, :missing)
rescue NameError => e
  puts e.message
end
class Parent
  alias salute greet
  define_method(:made) { [__method__, __callee__] }
  alias remade made
end
p Parent.new.salute, Parent.new.remade
