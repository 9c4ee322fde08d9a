require "weakref"
class Handle
  def initialize(name) = ObjectSpace.define_finalizer(self, Handle.closer(name))
  def self.closer(name) = proc { puts "closed #{name}" }
end
kept = Handle.new("kept")
cancelled = Handle.new("cancelled")
ObjectSpace.undefine_finalizer(cancelled)
text = +"alive"
ref = WeakRef.new(text)
map = ObjectSpace::WeakMap.new
map[kept] = text
keys = ObjectSpace::WeakKeyMap.new
keys[text] = 1
GC.start
p ref.weakref_alive?, ref.upcase, map.key?(kept), map.size, keys["alive"], keys.getkey("alive").equal?(text)
p ObjectSpace.each_object(Handle).count
at_exit { puts "first registered" }
at_exit { puts "last registered"; at_exit { puts "nested" } }
puts "end"
