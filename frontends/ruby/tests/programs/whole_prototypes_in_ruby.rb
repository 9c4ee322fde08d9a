class Proto
  def initialize(parent = nil, &setup)
    @parent, @slots = parent, {}
    instance_eval(&setup) if setup
  end

  def derive(&) = Proto.new(self, &)
  def slot(name) = @slots.fetch(name) { @parent&.slot(name) }
  protected :slot

  def method_missing(name, *args, &block)
    if block then @slots[name] = block
    elsif name[-1] == "=" then @slots[name[0..-2].to_sym] = args[0]
    else
      case found = slot(name)
      when nil then super
      when Proc then instance_exec(*args, &found)
      else found
      end
    end
  end

  def respond_to_missing?(name, _) = !slot(name).nil?
end

animal = Proto.new do
  self.legs = 4
  speak { |to| "#{sound}, #{to} (#{legs} legs)" }
end
bird = animal.derive { self.legs = 2; self.sound = "tweet" }
puts bird.speak("you")
animal.speak { |to| "quiet, #{to}" }
puts bird.speak("again"), bird.respond_to?(:legs), [bird].flatten.size
begin
  animal.sound
rescue NoMethodError => e
  p e.name, e.receiver.equal?(animal), e.message
end

# Cloning copies the singleton class, which gives prototypes of another kind.
counter = Object.new
class << counter
  attr_accessor :n
  def tick = self.n += step
  private def step = 1
end
counter.n = 0
fast = counter.clone
def fast.step = 10
p counter.tick, fast.tick, fast.tick, fast.singleton_methods.sort, (counter.dup.tick rescue $!.class)

roles = { buyer: Module.new { def act = [:buy, *super] }, seller: Module.new { def act = [:sell, *super] } }
person = Class.new { def act = [] }.new
p roles.each_value.inject(person, :extend).act, person.singleton_class.include?(roles[:buyer]), person.class.include?(roles[:buyer])
