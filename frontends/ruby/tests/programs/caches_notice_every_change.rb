class Thing
  attr_reader :size
  def name = :class
end
module Mixed; def name = :mixed; end
module Front; end
thing = Thing.new
look = -> { p [thing.name, Thing.new.size, 1 + 1, [5][0], !thing] }
look.()
Thing.prepend Front
look.()
module Front; def name = :front; end
look.()
thing.extend Mixed
look.()
class Thing; def initialize = @size = 3; end
look.()
Mixed.remove_method :name
look.()
class Thing; def ! = :not; end
class Array; def [](i) = :indexed; end
class Integer; def +(other) = 42; end
look.()
def Thing.new = Struct.new(:size).new(:custom)
look.()
