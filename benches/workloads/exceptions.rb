# Raising through several frames, choosing a handler by class, and clean-up on the way out.
ROUNDS = 360000

class Refusal < StandardError
  attr_reader :amount

  def initialize(amount)
    super("refused")
    @amount = amount
  end
end

class Overdrawn < Refusal; end
class Locked < Refusal; end

class Teller
  attr_reader :closed

  def initialize
    @closed = 0
  end

  def withdraw(amount, depth)
    return withdraw(amount, depth - 1) + 1 if depth > 0
    raise Overdrawn.new(amount) if amount % 3 == 0
    raise Locked.new(amount) if amount % 5 == 0

    amount
  end

  def serve(amount)
    withdraw(amount, 4)
  rescue Overdrawn => e
    e.amount * 2
  ensure
    @closed += 1
  end
end

teller = Teller.new
paid = refused = 0
1.upto(ROUNDS) do |i|
  paid = (paid + teller.serve(i % 1000)) % 1_000_003
rescue Refusal => e
  refused = (refused + e.amount) % 1_000_003
end
puts "paid #{paid}"
puts "refused #{refused}"
puts "closed #{teller.closed}"
