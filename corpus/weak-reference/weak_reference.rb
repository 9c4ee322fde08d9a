require "weakref"

# Several are made because Ruby's collector may keep a stray one.
def make = Array.new(20) { WeakRef.new(Object.new) }

refs = make
early = !refs.all?(&:weakref_alive?)
GC.start
late = !refs.all?(&:weakref_alive?)
puts "cleared before a collection: #{early}, after: #{late}"
puts "answer: #{early ? "at once" : late ? "at the next collection" : "never"}"
