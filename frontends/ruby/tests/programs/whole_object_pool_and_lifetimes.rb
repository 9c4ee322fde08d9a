require "weakref"

class Connection
  @open = 0
  class << self
    attr_accessor :open
    def releaser(label) = ->(_id) { self.open -= 1; puts "released #{label}" }
  end

  attr_reader :label

  def initialize(label)
    @label = label
    self.class.open += 1
    ObjectSpace.define_finalizer(self, self.class.releaser(label.dup))
  end

  def close
    ObjectSpace.undefine_finalizer(self)
    self.class.open -= 1
    freeze
  end
end

class Pool
  def initialize(size) = @idle = Array.new(size) { |i| Connection.new("c#{i}") }

  def with
    connection = @idle.shift or raise ThreadError, "pool is empty"
    yield connection
  ensure
    @idle.push connection if connection
  end

  def shrink = @idle.pop.close
end

pool = Pool.new(2)
uses = ObjectSpace::WeakKeyMap.new
3.times { pool.with { |c| uses[c] = uses[c].to_i + 1 } }
pool.with { |c| p [c.label, uses[c]] }
begin
  pool.with { pool.with { pool.with { } } }
rescue ThreadError => e
  puts e.message
end
closed = pool.shrink
watched = WeakRef.new(closed)
GC.disable
p GC.enable, GC.enable
GC.start
p Connection.open, closed.frozen?, watched.label, watched.weakref_alive?, ObjectSpace.each_object(Connection).map(&:label).sort
at_exit { puts "exiting with #{Connection.open} open, $! is #{$!.inspect}" }
exit
