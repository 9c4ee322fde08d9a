module Wrap
  def text = "(#{super})"
end
class Inner; def text = "inner"; end
class Outer < Inner; def text = "outer #{super}"; end
Outer.prepend Wrap
Inner.prepend Wrap
p Outer.ancestors.first(4)
2.times { puts Outer.new.text, Inner.new.text }
m = Outer.new.method(:text)
p m.owner, m.super_method.owner, m.super_method.super_method.owner, m.super_method.super_method.call

layers = 3.times.inject(Inner) { |base, n| Class.new(base) { def text = "<#{super}>" } }
puts layers.new.text, layers.new.text
