def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

require "json"

data = { "a" => [1, 2.5, nil, true], b: { "c" => "q\"\n\u0001é" }, empty: [] }
puts [1e20, 1.5e-7, -1.25e-10].to_json, data.to_json, JSON.pretty_generate(data)
p JSON.parse(data.to_json), JSON.parse('{"x": "\u00e9\ud83d\ude00", "y": -1e2}', symbolize_names: true)
try { JSON.parse("{a: 1}") }
try { JSON.parse("[1 2]") }
