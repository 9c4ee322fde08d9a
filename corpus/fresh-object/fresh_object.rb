# attr_accessor defines methods. Does it also make room in the object?
class Box
  attr_accessor :width, :depth
end

box = Box.new
at_birth = box.instance_variables
puts "at birth: #{at_birth}"
box.width = 3
puts "after one assignment: #{box.instance_variables}"
puts "answer: #{at_birth.empty? ? "no fields" : at_birth.join(", ")}"
