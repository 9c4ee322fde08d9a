# Watch a class being defined and a method being called.
events = []
trace = TracePoint.new(:class, :end, :call, :return) do |point|
  events << point.event if point.path == __FILE__
end

trace.enable
class Bell
  def ring = "ding"
end
sound = Bell.new.ring
trace.disable

puts "the bell says #{sound}"
puts "answer: #{events.join(", ")}"
