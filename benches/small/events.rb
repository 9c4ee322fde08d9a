# Half a million calls, and so a million call and return events.
class Counter
  def initialize
    @count = 0
  end

  def bump = add(1)
  def add(amount) = @count += amount
end

counter = Counter.new
nil while counter.bump < 250_000
