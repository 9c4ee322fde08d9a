class Shouting < Array
  def [](_index) = :overridden
  def size = 99
end
list = Shouting.new([1, 2, 3])
p list.map { it * 2 }, list.first, list.sum, list.select(&:odd?).class, list.dup.class, list.to_a.class, list

class Indifferent < Hash
  def [](key) = super(key.to_s)

  def []=(key, value)
    super(key.to_s, value)
  end
end
table = Indifferent.new
table[:a] = 1
p table, table[:a], table.merge(b: 2), table.merge(b: 2).class, table.fetch(:a, :missing), table.select { true }.class
