# Each value refers to its own key. Several are made because the collector may keep a stray one.
def fill(table)
  20.times do
    key = Object.new
    table[key] = [key]
  end
end

table = ObjectSpace::WeakMap.new
fill(table)
GC.start
dropped = table.keys.size < 20
puts "entries were dropped: #{dropped}"
puts "answer: #{dropped ? "no" : "yes"}"
