# Misspell an instance variable, and read it.
class Pet
  def initialize(name) = @name = name
  def misspelt = @nmae
end

rex = Pet.new("Rex")
value = rex.misspelt
puts "@nmae reads as #{value.inspect}"
puts "reading created it: #{rex.instance_variable_defined?(:@nmae)}"
puts "answer: #{value.inspect}"
