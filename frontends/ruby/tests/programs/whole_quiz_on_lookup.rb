$n = 0
def q(&answer) puts "#{$n += 1}. #{begin; answer.call.inspect; rescue Exception => e; e.class; end}" end

class Foo; def to_s() "foo" end end
module Foo::Bar; BAZ = 1; end
module Outer
  X = :outer
  class Base; X = :base; Y = :base; end
  class Kid < Base
    def x() X end
    def y() Y end
    def self.const_missing(n) n end
    def z() Z end
  end
end
Y = :top
q { k = Outer::Kid.new; [k.x, k.y, k.z] }
q { Outer::Kid::X }
q { Outer::Y }
q { Outer.const_get :Y }
q { Foo::Bar::Foo }
q { Class.new(Outer::Base) { def y() Y end }.new.y }
q { Class.new { W = 1 }; Object.const_defined? :W }
q { Foo.new.instance_eval { self.class.instance_eval { self } } }
q { Foo.instance_eval { def a() 1 end }; Foo.class_eval { def b() 2 end }; [Foo.a, Foo.new.b] }
q { Foo.singleton_class.instance_eval { define_method(:c) { self } }; Foo.c }
q { Foo.singleton_class.class_eval { def self.d() self end }; Foo.singleton_class.d }
q { x = Foo.new; def x.e() def f() end end; x.e; Foo.method_defined? :f }
q { Foo.class_eval { attr_accessor :v; def set() v = 1; self.v end }; Foo.new.set }
q { a = a; a }
q { if false then b = 1 end; defined?(b) }
q { Foo.class_eval { def v=(x) 42 end }; [(Foo.new.v = 1), Foo.new.send(:v=, 1)] }
q { Foo.class_eval { def initialize() :ignored end }; Foo.new.class }
q { Foo.new.initialize }
q { Foo.allocate.instance_variables }
q { Class.new(Foo).singleton_class.superclass }
q { Foo.singleton_class.singleton_class.ancestors.grep(Class).count(&:singleton_class?) }
q { [Foo.singleton_class.instance_of?(Class), Foo.is_a?(Foo.singleton_class), Foo === Foo, Class === Class] }
q { m = Module.new { def to_s() "m" end }; [Foo.new.extend(m).to_s, Foo.include(m).new.to_s] }
q { Module.new.instance_methods + Module.new.ancestors.map(&:name) }
q { s = "a"; t = s; s += "b"; t << "c"; [s, t] }
q { a = Array.new(2, "x"); a[0] << "y"; a }
q { h = Hash.new([]); h[1] << 2; [h, h[3]] }
q { k = [1]; h = { k => :v }; k << 2; [h[k], h.rehash[k]] }
q { k = +"a"; h = { k => 1 }; [h.keys[0].equal?(k), h.keys[0].frozen?] }
q { [:a, 1, nil, 1.5, 1..2, "s", [], 2**64].map(&:frozen?) }
q { A1 = [+"a"].freeze; A1[0] << "b"; A1 }
q { def Integer.three() 3 end; Integer.three.three }
q { Kernel.instance_method(:then).bind(BasicObject.new).call { 1 } }
q { [method(:q).owner, method(:q).unbind.owner.private_method_defined?(:q), self.to_s] }
q { Comparable.instance_method(:clamp).bind("m").("a", "f") }
q { Struct.new(:a) { def a() super * 2 end }.new(1).a }
q { Class.new(Struct.new(:a)) { def a() super * 2 end }.new(1).a }
