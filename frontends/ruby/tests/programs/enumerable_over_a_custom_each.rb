class Countdown
  include Enumerable

  def each
    return to_enum(:each) { 5 } unless block_given?

    5.downto(1) { yield it }
  end
end
c = Countdown.new
p c.map { it * 2 }, c.select(&:even?), c.inject(:*), c.inject(10) { |a, b| a - b }, c.sort, c.min(2), c.minmax, c.first(2)
p c.each_slice(2).to_a, c.each_cons(4).to_a, c.partition(&:odd?), c.each_with_index.to_a, c.zip(c), c.map(&:odd?).tally
p c.chunk_while { |a, b| b > 2 }.to_a, c.slice_when { |a, _| a == 4 }.to_a, c.chunk { it > 2 }.to_a, c.grep(2..3) { -it }
p c.include?(3), c.find_index(2), c.all?(Integer), c.one? { it > 4 }, c.cycle.first(7), c.each.size, c.to_set, c.sum
