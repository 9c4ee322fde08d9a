module Shout
  refine String do
    def shout = upcase + bang
    def bang = "!"
    def length = super * 2
  end
  refine Integer do
    def +(other) = "sum"
    def to_s = "number"
  end
end
def before = ("a".shout rescue $!.class)
using Shout
def after = "b".shout
p before, after, "abc".length, 1 + 2, "#{1}", %w[x y].map(&:shout), "c".send(:shout), "c".respond_to?(:shout)
p Shout.refinements.map(&:target), Shout.refinements[0], Module.used_modules, "".methods.include?(:shout)
module Louder
  refine(String) { def bang = "!!!" }
end
class Scoped
  using Louder
  def go = ["d".bang, "d".shout]
end
p Scoped.new.go, "e".bang
