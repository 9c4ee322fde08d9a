class Integer
  def +(other) = 42
end
class Array
  def map = raise("not called by the library")
  def size = 0
  alias plain_first first
  def first(*) = (puts "first"; plain_first)
end
class String
  def +(other) = "joined"
end
[1, 2].each { p it }
3.times { print it }
p 1 + 1, [1, [2]], { a: 1 }, [3, 1].sort_by { it }, %w[a b].join("-"), [4, 5].first, (1..3).each_slice(2).to_a
p Object.new.tap { it.instance_variable_set(:@a, [1]) }
