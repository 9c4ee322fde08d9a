class Pairs
  include Enumerable

  def each
    yield
    yield 1
    yield 2, 3
    yield [4, 5]
  end
end
pairs = Pairs.new
p pairs.to_a, pairs.map { |a| a }, pairs.map { |a, b| [a, b] }, pairs.map { |*all| all }, pairs.select { true }
p pairs.each_with_index.to_a, pairs.count { |a| a == 2 }, pairs.lazy.map { |a, b| b }.to_a, pairs.to_enum.next_values
p({ a: 1 }.map(&->(key, value) { [value, key] }), { a: 1 }.flat_map { |pair| pair }, { a: 1 }.all? { |_, value| value == 1 })
