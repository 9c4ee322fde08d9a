# Making and calling closures, captured variables, and the collection methods that take blocks.
ROUNDS = 4000

def accumulator
  sum = 0
  ->(amount) { sum += amount }
end

def adder(amount) = ->(x) { x + amount }
def compose(first, second) = ->(x) { second.call(first.call(x)) }

numbers = (1..100).to_a
called = folded = 0
1.upto(ROUNDS) do |round|
  add = accumulator
  numbers.each { |n| add.call(compose(adder(n), adder(round)).call(1)) }
  called = (called + add.call(0)) % 1_000_003
  sum = numbers.map { |n| n * 3 + round }.select { |n| n % 2 == 0 }.inject(0) { |a, b| a + b }
  found = numbers.find { |n| n * n > round % 5000 }
  folded = (folded + sum + found) % 1_000_003
end
puts "called #{called}"
puts "folded #{folded}"
