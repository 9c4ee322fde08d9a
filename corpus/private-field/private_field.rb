# Read @pin from a subclass, from outside, and by reflection.
class Account
  def initialize = @pin = 1234
end

class Savings < Account
  def reveal = @pin
end

account = Savings.new
readers = {
  "subclasses" => account.reveal,
  "callers" => (account.pin rescue nil),
  "reflection" => account.instance_variable_get(:@pin)
}
readers.each { |who, pin| puts "#{who}: #{pin.inspect}" }
puts "answer: #{readers.compact.keys.join(" and ")}"
