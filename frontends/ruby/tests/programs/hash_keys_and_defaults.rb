def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

Point = Struct.new(:x, :y)
table = { 1 => :int, 1.0 => :float, "a" => :text, [1, [2]] => :list, Point.new(1, 2) => :point, 2**70 => :big, 0.0 => :zero }
p table.values_at(1, 1.0, "a", [1, [2]], Point.new(1, 2), 2**70, -0.0), table.keys[2].frozen?
key = [1]
moved = { key => true }
key << 2
p moved.rehash[[1, 2]], {}.compare_by_identity.tap { it["a".dup] = it["a".dup] = 1 }.size
fibonacci = Hash.new { |memo, n| memo[n] = n < 2 ? n : memo[n - 1] + memo[n - 2] }
p fibonacci[80], Hash.new(5)[:x], Hash.new(5).dup.default, { a: 1, b: 2 } == { b: 2, a: 1 }
p({ a: 1, "b c": 2, "d" => 3, nil => 4, :+ => 5, ok?: 6, :x= => 7 })
try { { a: 1 }.fetch(:b) }
try { { a: 1 }.then { |hash| hash.each { hash[:b] = 2 } } }
try { {}.freeze[:a] = 1 }
