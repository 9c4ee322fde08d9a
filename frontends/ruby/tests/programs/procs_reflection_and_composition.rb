class Foo; def bar(a, b = {}, *c, d: 1, &e) = nil; end
pr = proc { |x, (y, z), *w, k: 2, **o, &b| }
p pr.arity, pr.parameters, pr.parameters(lambda: true), pr.lambda?, pr.source_location
p proc { it }.parameters, lambda { it }.parameters, proc { [_1, _2] }.parameters, proc { |_, _| }.parameters
p proc {}.arity, proc { || }.arity, proc { |*| }.arity, proc { |a, | }.arity, lambda { |a, k:| }.arity, lambda { |k: 1| }.arity, proc { |k:| }.arity
p pr, :upcase.to_proc, method(:puts).to_proc, ->{}
add = ->(a, b, c) { a + b + c }
p add.curry.(1).(2).(3), add.curry[1, 2][3], add.curry.arity, add.curry.lambda?
p (add.curry(2) rescue $!)
inc = proc { _1 + 1 }; dbl = -> { it * 2 }
p (inc >> dbl).call(3), (inc << dbl).call(3), (method(:p) << inc).call(1), (inc >> dbl).lambda?
def m = yield
p((m rescue [$!.class, $!.message]))
def n(&b) = b
p n.nil?, n {}.class, n(&nil), n(&:a).inspect
class MyProc < Proc; def initialize(tag) = @tag = tag; attr_reader :tag; end
mp = MyProc.new(:t) { 1 }
p mp.class, mp.tag, mp.(), mp.dup.tag, n(&mp).equal?(mp)
x = proc { 1 }; p x == x.dup, x.eql?(proc { 1 }), x.hash == x.dup.hash
case 4 when ->(v) { v.even? } then puts "even" end
h = {a: 1}; p [:a, :b].map(&h)
o = Object.new; def o.to_proc = proc { |v| "<#{v}>" }
p [1, 2].map(&o)
p((n(&1) rescue $!.message))
p((Proc.new rescue $!.message))
p [[1, [2, 3]], [4, [5, 6]]].map { |a, (b, c)| a + b + c }
p({a: 1}.map { |k, v| [k, v] }, {a: 1}.each_with_index.map { |(k, v), i| [k, v, i] })
p([[1,2]].each(&->(a) { p a }))
p(([[1,2]].map(&->(a, b) { a }) rescue $!.message))
p({a: 1}.map(&->(a, b) { a }))
counter = Enumerator.produce(0) { _1 + 1 }; p counter.next, counter.next
p local_variables
def kw(a, b = 2, c: 3, **r) = [a, b, c, r]
p kw({c: 1}), kw(1, {c: 1}), kw(1, "s" => 1), kw(*[1, {c: 5}]), kw(1, **nil)
ruby2_keywords def fw(*a) = kw(*a)
p fw(1, c: 9)
