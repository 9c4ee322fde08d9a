# Count through a subclass, in both kinds of class-level variable.
class Vehicle
  @@shared = 0
  @own = 0
  def self.count!
    @@shared += 1
    @own = (@own || 0) + 1
  end
  def self.counts = { "@@var" => @@shared, "@var" => @own }
end
class Bike < Vehicle; end

Bike.count!
puts "Vehicle: #{Vehicle.counts}", "Bike: #{Bike.counts}"
kinds = Vehicle.counts.map { |kind, count| "#{kind} #{count == Bike.counts[kind] ? "is" : "is not"}" }
puts "answer: #{kinds.join(", ")}"
