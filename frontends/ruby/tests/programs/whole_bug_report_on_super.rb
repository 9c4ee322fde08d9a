#!/usr/bin/env ruby
# Expected each line to print the same on every version.
def check(label)
  printf "%-28s %s\n", label, (yield.inspect rescue "#{$!.class}: #{$!.message}")
end

module M
  def foo; [:M, *super]; end
end
class A
  def foo; [:A]; end
  def bar; [:bar]; end
end
class B < A
  include M
  alias bar foo
end
class C < B
  def foo; [:C, *super]; end
  alias baz foo
  undef foo
end
check("alias of a mixin's method") { B.new.bar }
check("alias after undef") { C.new.baz }
check("super_method of an alias") { C.new.method(:baz).super_method }
check("owner of an alias") { B.instance_method(:bar).owner }

class D < A
  define_method(:foo) { super }
  define_method(:bar, M.instance_method(:foo))
end
check("implicit super in a block") { D.new.foo }
check("transplanted method") { D.new.bar }
check("bound to a stranger") { M.instance_method(:foo).bind(A.new).call }
check("bound to an orphan") { M.instance_method(:foo).bind(1).call }

class E < A
  def foo; -> { super() }; end
  def bar; Object.new.instance_eval { super() }; end
  def qux; eval("defined?(super)"); end
end
check("super from a lambda") { E.new.foo.call }
check("super with another self") { E.new.bar }
check("defined?(super) in eval") { E.new.qux }

class F < A
  private :foo
  def self.later = superclass.class_eval { def foo = [:new] }
end
held = F.instance_method(:foo)
F.later
check("visibility entry follows") { F.new.send(:foo) }
check("held method does not") { held.bind(F.new).call }
G = C.clone
check("ancestors of the clone") { G.ancestors - Object.ancestors }
o = A.new
o.singleton_class.prepend M
def o.foo = [:own, *super]
check("prepend on a singleton") { [o.foo, o.singleton_methods, o.singleton_class.ancestors[0]] }
check("clone of that") { o.clone.foo }
