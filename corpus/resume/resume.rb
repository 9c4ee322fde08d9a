# retry is the nearest thing. Where does it go back to?
steps = []
begin
  steps << :start
  raise "no value" if steps.count(:start) == 1
  steps << :finish
rescue RuntimeError
  steps << :handler
  retry
end
puts "steps: #{steps}"
puts "answer: #{steps.count(:start) > 1 ? "no, retry starts again" : "yes"}"
