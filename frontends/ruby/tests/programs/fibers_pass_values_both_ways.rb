def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

doubler = Fiber.new { |number| loop { number = Fiber.yield(number * 2) } }
p doubler.resume(1), doubler.resume(5), doubler.alive?
short = Fiber.new { [Fiber.yield(1), 2] }
p short.resume, short.resume(:sent), short.alive?
try { short.resume }
try { Fiber.yield }
try { Fiber.new { raise IOError, "inside" }.resume }
