def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

Point = Struct.new(:x, :y) { def norm = Math.hypot(x, y) }
point = Point.new(3, 4)
point[:x] += 1
p point, point.norm.round(2), point.to_h, point == Point.new(4, 4), Point.new(y: 1), Point.members, point.instance_variables
p Struct.new(:a, keyword_init: true).new(a: 1).to_a, Class.new(Point).new(1).to_a, [point, point.dup].uniq.size
try { point[:z] }
try { Point.new(1, 2, 3) }

Money = Data.define(:cents, :currency) do
  def initialize(cents:, currency: "EUR") = super(cents: Integer(cents), currency:)
end
Pair = Data.define(:left, :right)
p Money.new("5"), Money.new(1).with(currency: "USD"), Pair.new(1, 2) == Pair.new(right: 2, left: 1), Pair[1, 2].frozen?
p (Pair.new(1, [2]) in Pair[Integer, [_]]), (Money.new(1) in { currency: "EUR" })
try { Pair.new(1) }
try { Pair.new(left: 1, right: 2, middle: 3) }
try { Pair.new(1, 2, 3) }
try { Pair.new(right: 1, middle: 2) }
