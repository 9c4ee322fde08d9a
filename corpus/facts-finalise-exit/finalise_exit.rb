# The object is reachable to the end, and is finalised all the same.
KEPT = Object.new
ObjectSpace.define_finalizer(KEPT, proc { puts "finalised" })
at_exit { puts "at_exit" }
puts "exiting"
