# Build a method's name from strings, and send it.
class Dog
  def roll_over = "rolls over"
  private def dream = "of rabbits"
end

rex = Dog.new
name = %w[roll over].join("_")
puts "#{name}: #{rex.public_send(name)}"
secret = rex.send(:dream) rescue nil
puts "a private method: #{secret}"
puts "answer: #{rex.send(name) == rex.roll_over ? "yes, send" : "no"}#{", even if private" if secret}"
