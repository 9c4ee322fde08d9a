# Monomorphic sends: accessors, inherited methods, super and recursion.
ROUNDS = 1500

class Counter
  attr_reader :count

  def initialize
    @count = 0
  end

  def step = 1
  def add(amount) = @count = (@count + amount) % 1_000_003
  def tick = add(step)
end

class DoubleCounter < Counter
  def step = super + 1
end

class Meter < DoubleCounter
  def record(value)
    tick
    add(value % 7)
  end

  def fib(n) = n < 2 ? n : fib(n - 1) + fib(n - 2)
end

meter = Meter.new
total = 0
ROUNDS.times do
  1.upto(1000) { |i| meter.record(i) }
  total = (total + meter.fib(15) + meter.count) % 1_000_003
end
puts "count #{meter.count}"
puts "total #{total}"
