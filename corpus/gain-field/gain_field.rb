# Give one of two pets a field that its class never mentions.
class Pet
  def initialize(name) = @name = name
end

rex = Pet.new("Rex")
tom = Pet.new("Tom")
rex.instance_variable_set(:@trick, "sit")
puts "rex: #{rex.instance_variables}"
puts "tom: #{tom.instance_variables}"
extra = rex.instance_variables - tom.instance_variables
puts "answer: #{extra.empty? ? "no" : "yes, that object alone"}"
