# Try to put a finaliser on each kind of value.
values = { "integers" => 42, "symbols" => :rex, "nil" => nil, "frozen objects" => Object.new.freeze, "arrays" => [] }

refused = values.keys.select do |kind|
  ObjectSpace.define_finalizer(values[kind], proc {})
  puts "#{kind}: accepted"
  false
rescue ArgumentError, FrozenError => error
  puts "#{kind}: #{error.class}"
  true
end
puts "answer: #{refused.join(", ")}"
