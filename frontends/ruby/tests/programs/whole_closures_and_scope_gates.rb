greeting = "hello"
Greeter = Class.new do
  define_method(:greet) { "#{greeting} from #{self.class}" }
  def gated = defined?(greeting).inspect
end
greeting = "howdy"
puts Greeter.new.greet, Greeter.new.gated

lambda {
  shared = 0
  Kernel.send(:define_method, :counter) { shared }
  Kernel.send(:define_method, :bump) { |by = 1| shared += by }
}.call
bump; 5.bump(3)
p counter

class Safe
  def initialize = (@secret = 42)
  def peek = binding
  private def whisper(word) = "#{word}#{@secret}"
end
safe = Safe.new
p safe.instance_eval { whisper(@secret) }, safe.instance_exec(2) { |n| @secret * n }, eval("@secret", safe.peek), safe.instance_eval("self.class")
room = safe.peek
room.local_variable_set(:extra, 1)
p room.local_variables, room.eval("extra + @secret"), room.receiver.equal?(safe)

@level = :top
class Safe
  @level = :class
  class << self
    @level = :singleton
    attr_reader :level
    p [self, @level, Module.nesting]
  end
end
p @level, Safe.level, safe.instance_variable_get(:@level), Safe.singleton_class.instance_variables

class Settings
  def self.build(&block)
    outer = block.binding.receiver
    new.tap { |s| s.instance_variable_set(:@outer, outer); s.instance_eval(&block) }
  end

  def set(key, value) = singleton_class.define_method(key) { value }
  def method_missing(...) = @outer.send(...)
end
def default_port = 80
settings = Settings.build { set :port, default_port + 1; set :level, @level }
p settings.port, settings.level, settings.singleton_methods.sort

def outer_method
  def inner_method = :inner
  :outer
end
p respond_to?(:inner_method, true), outer_method, inner_method, 1.respond_to?(:inner_method)
