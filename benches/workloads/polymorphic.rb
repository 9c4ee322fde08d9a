# Call sites that see two classes, and six.
ROUNDS = 2400

class Shape
  def initialize(size)
    @size = size
  end

  def corners = 4
  def weight = area + corners
end

class Square < Shape
  def area = @size * @size
end

class Oblong < Shape
  def area = @size * (@size + 3)
end

class Triangle < Shape
  def area = @size * @size / 2
  def corners = 3
end

class Disc < Shape
  def area = @size * @size * 22 / 7
  def corners = 0
end

class Ring < Disc
  def area = super - @size
end

class Frame < Square
  def weight = super + 8
end

kinds = [Square, Oblong, Triangle, Disc, Ring, Frame]
mixed = Array.new(600) { |i| kinds[(i + i / 7) % 6].new(i % 19 + 1) }
pairs = Array.new(600) { |i| kinds[i % 2].new(i % 23 + 1) }
weight = area = 0
ROUNDS.times do
  mixed.each { |shape| weight = (weight + shape.weight) % 1_000_003 }
  pairs.each { |shape| area = (area + shape.area) % 1_000_003 }
end
puts "weight #{weight}"
puts "area #{area}"
