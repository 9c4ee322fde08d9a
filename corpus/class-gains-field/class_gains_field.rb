# Reopen a class so that its instances get one more field.
class Pet
  def initialize = @name = "Rex"
end
rex = Pet.new

class Pet
  def initialize
    @name = "Tom"
    @age = 1
  end
end
tom = Pet.new

puts "old instance: #{rex.instance_variables}"
puts "new instance: #{tom.instance_variables}"
puts "answer: #{rex.instance_variable_defined?(:@age) ? "they gain it" : "unchanged until assigned"}"
