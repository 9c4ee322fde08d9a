# A robot quacks, but does not descend from Duck.
class Duck
  def quack = "quack"
end
class Mallard < Duck; end
class Robot
  def quack = "beep"
end

[Mallard.new, Robot.new].each { |one| puts "#{one.class} says #{one.quack}; a Duck: #{one.is_a?(Duck)}" }
puts "answer: #{Robot.new.is_a?(Duck) ? "its methods" : "its ancestors"}"
