module Greeter
  def greet(name, greeting = "hi", *rest, loud: false, by:, **more, &block) = "#{greeting} #{name}"
end
class Host
  include Greeter
  attr_accessor :name
  def self.build(...) = new
  def add(a, b) = a + b
end
host = Host.new
def host.wave = 1
p host.method(:greet), Host.instance_method(:greet), host.method(:wave), Host.method(:build), host.method(:name=)
p Class.new(Host).method(:build), 1.method(:+), method(:puts), Host.method(:new)
add = host.method(:add)
p add.curry[1][2], (add >> :to_s.to_proc).call(1, 2), [[1, 2]].map { add.(*it) }, add.to_proc.lambda?, add.to_proc.arity
p add.unbind.bind(Host.new).call(3, 4), add.unbind == Host.instance_method(:add), add.source_location
p Greeter.instance_method(:greet).bind_call(5, "five", by: 1)
begin
  add.unbind.bind(5)
rescue TypeError => e
  puts e.message
end
class Host; remove_method :add; end
p add.call(5, 6), Kernel.instance_method(:class).bind_call(BasicObject.new)
begin
  Host.new.method(:add)
rescue NameError => e
  puts e.message
end
