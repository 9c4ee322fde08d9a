class Sheep
  attr_accessor :wool
  def initialize_copy(other) = (@wool = other.wool.dup; puts "copied")
  def initialize_clone(other, freeze: nil) = (puts "clone #{freeze.inspect}"; super)
end
module Tagged; def tag = 1; end
dolly = Sheep.new.extend(Tagged)
dolly.wool = [1]
def dolly.baa = :baa
dolly.freeze
[dolly.dup, dolly.clone, dolly.clone(freeze: false)].each do |copy|
  p [copy.frozen?, copy.respond_to?(:baa), copy.is_a?(Tagged), copy.wool.equal?(dolly.wool)]
end
[-> { dolly.wool = 1 }, -> { def dolly.x; end }, -> { dolly.extend(Comparable) }, -> { 1.clone(freeze: false) },
 -> { Class.new.freeze.attr_reader :a }, -> { Tagged.freeze.module_eval { def x; end } }, -> { Tagged.const_set(:A, 1) },
 -> { Sheep.freeze; def Sheep.y; end }, -> { :a.instance_variable_set(:@a, 1) }].each do |f|
  f.call
rescue => e
  p e
end
class Original
  LIMIT = 1
  def self.make = new
  def limit = LIMIT
end
Copy = Original.dup
Copy.send(:remove_const, :LIMIT)
Copy::LIMIT = 2
p Copy.make.class, Copy.new.limit, Original.new.limit, Copy.superclass
