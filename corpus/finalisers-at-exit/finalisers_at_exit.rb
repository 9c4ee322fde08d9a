# The object is still reachable when the program ends.
EVENTS = []
REPORT = proc do
  puts "the finaliser runs"
  puts "answer: #{EVENTS.include?(:at_exit) ? "yes, after at_exit" : "yes"}"
end

KEPT = Object.new
ObjectSpace.define_finalizer(KEPT, REPORT)
at_exit { EVENTS << :at_exit }
puts "the last line of the program"
