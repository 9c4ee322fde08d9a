class Pet
  attr_accessor :name
end
def show
  seen = []
  TracePoint.new(:c_call, :call) { |event| seen << "#{event.event}:#{event.defined_class}##{event.method_id}" }.enable { yield }
  puts seen.join(" ")
end
pet = Pet.new
list = [1]
show { 1 + 2 }
show { list[0] < 2 }
show { list << 1; list.size; list.empty?; !list; pet.nil?; pet == pet }
show { pet.name = "Rex"; pet.name }
show { Pet.new }
show { 1.public_send(:succ); 1.method(:pred).call; pet != pet; Set[1] }
show { list.each { 1 } }
show { list.map(&:to_s) }
show { "#{1} #{pet.name} #{:a}" }
show { pet.send(:name); proc { 1 }.call; -> { 1 }.() }
show { Class.new(Pet) { include Comparable; def a = 1 } }
show { pet.tap { 1 }; pet.class; pet.frozen?; loop { break } }
show { pet.dup; pet.instance_variable_get(:@name); pet.respond_to?(:x) }
show { case pet when Pet then 1 end; case 1 when 1 then 1 end }
show { { a: 1 }[:a]; (1..2).each { 1 } }
