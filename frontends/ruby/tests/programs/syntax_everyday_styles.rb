#!/usr/bin/env ruby
# frozen_string_literal: true
require 'set'
module Shop
  VERSION = '1.0'.freeze
  Item = Struct.new :name, :price, :qty, keyword_init: true do
    def total; price * qty end
    def to_s() "%-10s %3d x %6.2f" % [name, qty, price] end
  end
  class Cart
    include Enumerable
    def initialize *items; @items = items end
    def each &blk
      return enum_for __method__ unless block_given?
      @items.each &blk
      self
    end
    def << item
      @items << item and self
    end
    def +(o) = self.class.new(*self, *o)
    def -@; self.class.new *@items.reverse; end
    def !; @items.empty?; end
    def [] i, j = nil
      j ? @items[i..j] : @items[i]
    end
    def coerce(n) = [n, count]
    def `(s) = "ran #{s}"
    def cmd = `ls #{1}`
    protected attr_reader :items
  end
end
c = Shop::Cart.new
puts "empty" if !c
c << Shop::Item.new(name: 'pen', price: 1.5, qty: 2) << Shop::Item.new(
  name:  'ink',
  price: 12,   # comment
  qty:   1,
)
puts c.map(&:to_s), (-c).first.name, (c + c).count, 1 + c, c.cmd
puts "not empty" unless not c
puts c.sum(&:total) \
  + 1
s = 'a' \
    'b'
p s, s.frozen?, "#{s}".frozen?, 'x'.equal?('x')
a = *1..3; b, (c, d), e = 1, [2, 3], 4
h = {if: 1, class: 2, "a-b": 3, nil: nil, a?: 1}
p h, h[:if], a[-1], a[1..], a[..1], a.size.then { it ** 2 }
puts(if a.empty? then 'e' elsif a.one? then 'o' else 'm' end)
i = 0
begin i += 1 end while i < 3
until i.zero? do i -= 1 end
x = y = z = 0; x, y = y + 1, x + 2
p [x, y, z], (x > 0 ? y > 0 ? :a : :b : :c), x.zero? ? 1 : 2, (x&.+ 1), 10.-(3), 1.0/3, 7.divmod(-2), 1_000.digits
puts [1, 2].map do |v| v * 2 end.inspect[0, 12] rescue p $!
print <<-A, <<~B.lines.size, "\n"
    indented
    A
  one
    two
B
printf "%s %s\n", ?a, :b
p %w[a b].zip(%i(c d)).to_h { |k, v| [k, v] }
p(**{a: 1}, **{b: 2}); p; p(*[]); p *[1, 2]
def opt(a, b = a * 2, c = b + 1) = [a, b, c]
p opt(1), (opt 1, 5)
puts __FILE__, __LINE__, __method__.inspect, $0 == __FILE__, __dir__.class
v = case when x > 5 then :big else :small end; p v
BEGIN { puts "first" }
END { puts "last" }
p 3r, 1.5r + 1
p DATA.read
alias say puts
say "hi"; undef say
p defined?(say), (not true), (1 if false), [(1..3).step(2).to_a, 1.step(10, 3).to_a]
while line = [nil].first do end
p a.each_slice(2).to_a, a.inject(:+), a.sum { |q| q.to_f } / a.size
puts "a=%d" %[1], "b=%d" % 2
y = x ? "a": "b"; p y
z = {x:, y:}; z => {x: Integer => k}; p k
p -> do 1 end.(), ->(a; b) { b }.(1)
puts 1.then { _1 + 1 }.then { it * 3 }
__END__
data here
