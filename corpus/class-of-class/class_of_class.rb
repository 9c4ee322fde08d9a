# Follow class until it repeats.
class Dog; end
rex = Dog.new

chain = [rex.class]
chain << chain.last.class until chain.include?(chain.last.class)

puts "hidden on the way: #{Dog.singleton_class}"
puts "the class of #{chain.last} is #{chain.last.class}"
puts "answer: #{chain.drop(1).join(", ")}, then #{chain.last.class} again"
