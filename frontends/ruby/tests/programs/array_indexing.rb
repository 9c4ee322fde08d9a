def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

a = [1, 2, 3, 4, 5]
p a[1], a[-1], a[9], a[1, 2], a[5, 1], a[6, 1], a[1..], a[..-3], a[1...-1], a[3..1], a[(0..).step(2)]
p a.first, a.first(2), a.last(2), a.values_at(0, -1, 3..6), a.fetch(9, :none), a.fetch(9) { it * 2 }, [[1, [2]]].dig(0, 1, 0)
a[7] = 8
a[0, 2] = :x
a[1..2] = [7, 7, 7]
p a, a.insert(-2, :y), a.delete_at(0), a.slice!(1, 2), a.compact!, a.pop(2), a.shift(1), a.unshift(0, 1)
p Array.new(2, "a"), Array.new(3) { it * it }, [1, 2, 3].fill(0, 1), [1, 2].fill { it + 5 }, [1, 2] * 2, [1, 2] * "-"
try { a.fetch(10) }
try { a[-9] = 1 }
try { a["x"] }
try { a[nil] }
try { a.first(-1) }
try { [1].freeze << 2 }
try { [1] + 2 }
