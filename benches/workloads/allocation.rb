# Short-lived trees and pairs, made while a large tree stays alive.
ROUNDS = 400

class Tree
  def self.build(depth) = depth == 0 ? new(nil, nil) : new(build(depth - 1), build(depth - 1))

  def initialize(left, right)
    @left = left
    @right = right
  end

  def count = @left ? 1 + @left.count + @right.count : 1
end

class Pair
  attr_reader :x, :y

  def initialize(x, y)
    @x = x
    @y = y
  end

  def +(other) = Pair.new((x + other.x) % 1009, (y + other.y) % 1013)
end

kept = Tree.build(16)
nodes = 0
position = Pair.new(0, 0)
1.upto(ROUNDS) do |round|
  nodes += Tree.build(11).count
  1.upto(1000) { |i| position += Pair.new(i, round) }
end
puts "nodes #{nodes + kept.count}"
puts "position #{position.x} #{position.y}"
