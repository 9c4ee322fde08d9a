# extend changes what an object does. Does it change its class?
class Tadpole
  def move = "swims"
end

module Legs
  def move = "hops"
end

pet = Tadpole.new
puts "before: a #{pet.class} that #{pet.move}"
pet.extend(Legs)
puts "after: a #{pet.class} that #{pet.move}"
puts "answer: #{pet.instance_of?(Tadpole) ? "no, but it can be extended" : "yes"}"
