def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p (1..4).to_a, (1...4).size, (1..).first(2), ("a".."e").to_a, ("y".."ab").to_a, (1..10).sum, (1..0).max, (1...5).last(2)
p (1..5).cover?(2..3), (1..5) === 2.5, ("a".."z").include?("bb"), ("a".."z").cover?("bb"), (..5).include?(3), nil..nil
p (1..10).step(4), (1..10).step(4).to_a, 1.0.step(2.0, 0.25).to_a, 10.step(1, -4).to_a, 1.step(by: 2, to: 5).to_a, (0.0...1.0).step(0.5).to_a
try { (1.0..2.0).each {} }
try { 1.."a" }
try { (1..).last }
