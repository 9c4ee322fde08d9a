# Ruby's own way to write the calls and returns of events.rb as JSON Lines.
require "json"

trace = TracePoint.new(:call, :return) do |point|
  puts JSON.generate({ event: point.event, file: point.path, line: point.lineno,
                       method: point.method_id, class: point.defined_class.name })
end
trace.enable { require_relative "events" }
