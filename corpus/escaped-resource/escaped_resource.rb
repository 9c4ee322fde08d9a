# A guard closes its resource when collected. Keep the resources and drop the guards.
Resource = Struct.new(:open)

class Guard
  attr_reader :resource
  def self.closer(resource) = proc { resource.open = false }

  def initialize
    @resource = Resource.new(true)
    ObjectSpace.define_finalizer(self, Guard.closer(@resource))
  end
end

resources = Array.new(20) { Guard.new.resource }
GC.start
puts "all still open: #{resources.all?(&:open)}"
puts "answer: #{resources.all?(&:open) ? "no, it keeps its guard alive" : "yes, and is closed while in use"}"
