def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

class Metres
  include Comparable
  attr_reader :size

  def initialize(size) = @size = size
  def coerce(number) = [Metres.new(number), self]
  def +(other) = Metres.new(size + (other.is_a?(Metres) ? other.size : other))
  def <=>(other) = other.is_a?(Metres) ? size <=> other.size : nil
  def inspect = "#{size}m"
end
p 1 + Metres.new(2), 1.5 + Metres.new(2), [Metres.new(1), Metres.new(2)].sum, 1 < Metres.new(2), Metres.new(5).clamp(Metres.new(1)..Metres.new(3))
try { Metres.new(1) < 2 }
try { Metres.new(1) < "2" }
