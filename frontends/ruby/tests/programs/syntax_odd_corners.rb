x = [1, 2, 3]
y = x.map do |v|
  v + 1
end
     .select { _1 > 2 }
puts y.inspect if y.any? and not y.empty? or fail
h = {
  a: 1,   # c
  "b": [1,
        2],
  c: ->(x) do x end,
  d:
    4
}
p h.except(:c)
def multi(a,
          b = 2, *c,
          d:, e: 5
         ) [a, b, c, d, e] end
p multi 1, d: 3
p(multi 1,
  2, d:
  4)
s = "a#{"b#{'c'}" + %(d(e))}f" 'g'
puts s, ?a + ?b, "%05.1f" % 3.14159, 10.0 .floor, 1.+(2), -x[0], - x[1], +x[2], !x, !!x, ~1
a = b = [] ; a << 1 << 2
puts a.length>1 ? "many" : "few", a.first<2, a.size-1, a.size - 1, a.size*2, a.size/2, a.size%2
puts a.include?(1)&&a.include?(2), a.empty? ? 1:2
x.each_with_index do |v, i| print v, i end; puts
if x.size == 3 then puts "three" else puts "other" end
unless x.empty? then puts 1 else puts 2 end
r = case x.size
    when 0, 1 then :few
    when 2..5
      :some
    else :many
    end
puts r
class Foo
  class << self
    attr_accessor :count
    def inherited(k) super; (@subs ||= []) << k end
    private def hid() end
  end
  def self.class_method; end; def end; 1 end; def class; 2; end; def begin() = 3
  def if(x) x end
  def -(o) o end; def +@() 1 end; def []=(a, b, c) p [a, b, c] end; def <=>(o) 0 end; def =~(o) :m end
  CONST = Struct.new(:a) { def b = a }
end
f = Foo.new; p f.end, f.class, f.begin, f.if(1), f -1, +f, f =~ 1, f !~ 1, Foo::CONST::new(1)::b
f[1, 2] = 3
p :a.class, :"a-b", :+, :[], :a?, {a: :b}, {:a=>:b}, x[0]?1:0, [:a,:b], 1.0e2, 1_0.0_1, 0.5, 1..2
puts <<A + <<'B' + "c"
a #{1}
A
b #{2}
B
$stdout.puts "x" ; STDOUT << "y" << "\n"
puts [1,2].each_slice(1).map { |a| a }.flatten.join ", "
def ret() return end; p ret
p (1; 2), (), [(1)]
while false do end; for a, b in {k: 1} do p [a, b] end
begin; raise; rescue RuntimeError, ArgumentError => @err then p @err; end
p((raise "a" rescue $!.cause))
print "a", "b"; print "\n"
puts "é".upcase, "\u00e9\t|\0".inspect
ñ = 1; Ñ = 2; p ñ + Ñ
p x.then { |(a, *), | a }, x.sum do 1 end
p %s(a), %i[], %w(), %(), '', "#$$"[0].nil? if false
yield_ = 1; end_ = 2; if_x = 3; do_it = 4; nil_ = 5; selfish = 6; p yield_ + end_ + if_x + do_it + nil_ + selfish
puts -x[0].abs, -2.5.abs, 2**-1, 3 -1
puts x [0] + 1
def kw(if:, class: 1) = binding.local_variable_get(:if)
p kw if: 2
p({ size: if x.empty? then :none else :some end, other:
  unless x.empty? then 1 end })
p 1, if x then 2 end
p [[1, 2], [3, 4]].each.with_index(1).to_h { |(a, b), i| [i, a + b] }
v = if false then 1 end || 5; p v
puts "done" if x in [Integer, *]
