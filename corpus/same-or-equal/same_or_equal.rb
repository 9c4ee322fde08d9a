# Two coins of one value, before and after the class defines ==.
class Coin
  attr_reader :cents
  def initialize(cents) = @cents = cents
end

a, b = Coin.new(5), Coin.new(5)
by_default = a == b
class Coin
  def ==(other) = cents == other.cents
end
puts "== by default: #{by_default}, overridden: #{a == b}"
puts "equal?: #{a.equal?(b)}"
puts "answer: #{!by_default && a == b ? "by identity, unless == is overridden" : "by contents"}"
