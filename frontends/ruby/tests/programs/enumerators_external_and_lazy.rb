def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

letters = %w[a b].each
p letters, letters.next, letters.peek, letters.next
try { letters.next }
p letters.rewind.next, %w[a b].map.with_index(1) { |letter, n| letter * n }, %w[a b].each_with_index.to_h
fibonacci = Enumerator.new do |out|
  a, b = 0, 1
  loop { out << a; a, b = b, a + b }
end
p fibonacci.take(6), fibonacci.lazy.select(&:even?).map { it + 1 }.first(4), Array.new(4) { fibonacci.next }
p (1..).lazy.map { it * 2 }.reject { it % 3 == 0 }, (1..Float::INFINITY).lazy.drop(2).take_while { it < 6 }.to_a
p Enumerator.produce(1) { it * 3 }.take(4), ([1].each + [2]).to_a, [4, 5].each.then { |source| loop { source.next } }
