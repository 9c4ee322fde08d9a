class Enum
  include Comparable
  extend Enumerable

  class << self
    private :new

    def values(*names)
      names.each_with_index { |name, index| const_set(name, new(name, index)) }
      freeze
    end

    def each(&block) = constants(false).map { const_get(_1) }.sort.each(&block)
    def const_missing(name) = raise(NameError.new("#{name} is not a #{self}", name))
  end

  attr_reader :name, :ordinal
  def initialize(name, ordinal) = (@name, @ordinal = name, ordinal; freeze)
  def <=>(other) = (ordinal <=> other.ordinal if other.instance_of?(self.class))
  def succ = self.class.find { _1.ordinal == ordinal + 1 }
  def inspect = "#{self.class}::#{name}"
end

class Suit < Enum
  def red? = [HEARTS, DIAMONDS].include?(self)
  values :CLUBS, :DIAMONDS, :HEARTS, :SPADES
end

module Interface
  def requires(*names) = names.each { |name| define_method(name) { |*| raise NotImplementedError, "#{self.class} must define #{name}" } }
  def missing_in(klass) = instance_methods(false).select { klass.instance_method(_1).owner == self }.sort
  def ===(object) = instance_methods(false).all? { object.respond_to?(_1) }
end

module Stack
  extend Interface
  requires :push, :pop
end

module Final
  def inherited(sub) = raise(TypeError, "#{self} is final")
end

class Half
  include Stack
  extend Final
  def push(x) = self
end

p Suit.to_a, Suit.select(&:red?), (Suit::DIAMONDS..Suit::SPADES).map(&:name), Suit.max, Suit::CLUBS.between?(Suit::CLUBS, Suit::HEARTS)
p Stack.missing_in(Half), [[], {}, Half.new].map { Stack === _1 }, [].is_a?(Stack)
[-> { Suit.new }, -> { Suit::JOKER }, -> { Suit.const_set(:JOKER, 1) }, -> { Suit.class_eval { def x; end } }, -> { Half.new.pop },
 -> { Class.new(Half) }, -> { Suit::CLUBS < 1 }].each do |attempt|
  attempt.call
rescue Exception => error
  puts "#{error.class}: #{error.message}"
end
