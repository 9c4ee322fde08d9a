# Send an unknown message to a plain object, then to one that catches it.
class Echo
  def method_missing(name, *arguments) = "#{name} with #{arguments}"
end

failure = begin
  Object.new.quack(2)
rescue NoMethodError => error
  error.class
end
caught = Echo.new.quack(2)
puts "plain object: #{failure}"
puts "with method_missing: #{caught}"
puts "answer: #{failure}#{", unless method_missing answers" if caught.start_with?("quack")}"
