# Setting a field to nil is not the same as removing it.
class Pet
  attr_accessor :trick
end

rex = Pet.new
rex.trick = nil
puts "set to nil: #{rex.instance_variables}"
rex.remove_instance_variable(:@trick)
puts "removed: #{rex.instance_variables}"
puts "answer: #{rex.instance_variable_defined?(:@trick) ? "no" : "yes, remove_instance_variable"}"
