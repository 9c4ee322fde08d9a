class Oops < StandardError; end
MARKS = { c_call: ">", c_return: "<", raise: "!" }
made = Oops.new
actions = [-> { raise "x" }, -> { raise Oops }, -> { raise Oops, "x" }, -> { raise made }, -> { 1 / 0 }, -> { Zork },
           -> { 1.zork }, -> { 1.public_send(:succ) }]
actions.each do |action|
  log = []
  trace = TracePoint.new(*MARKS.keys) { log << "#{MARKS[it.event]}#{it.defined_class}##{it.method_id}" }
  trace.enable { action.call rescue nil }
  puts log.join(" ")
end
