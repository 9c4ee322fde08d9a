class Shape
  @@count = 0
  @sides = :unknown
  class << self
    attr_accessor :sides
    def count = @@count
  end
  def initialize = @@count += 1
end
class Square < Shape
  @@count = 10
  @@corner = 90
  self.sides = 4
  def self.corner = @@corner
end
Square.new
p Shape.count, Shape.sides, Square.sides, Class.new(Square).sides
p Square.class_variables, Square.class_variables(false), Shape.class_variable_defined?(:@@corner)
Shape.class_variable_set(:@@corner, 0)
[-> { Square.corner }, -> { @@top }, -> { Shape.class_variable_get(:@@none) }, -> { Shape.class_variable_get(:x) }].each do |f|
  f.call
rescue => e
  p e
end
