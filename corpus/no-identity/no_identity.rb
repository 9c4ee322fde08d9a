# Make each value twice, and ask whether the two are the same object.
makers = {
  "small integers" => -> { "42".to_i },
  "big integers" => -> { ("9" * 30).to_i },
  "most floats" => -> { "1.5".to_f },
  "symbols" => -> { "rex".to_sym },
  "strings" => -> { 42.to_s }
}

same = makers.transform_values { |make| make.call.equal?(make.call) }
same.each { |kind, identical| puts "#{kind}: #{identical ? "one value" : "two objects"}" }
puts "answer: #{same.select { |_, identical| identical }.keys.join(", ")}"
