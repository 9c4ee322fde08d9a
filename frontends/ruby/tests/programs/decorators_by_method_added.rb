module Memo
  def memoize = @pending = true
  def method_added(name)
    return unless @pending
    @pending = false
    original = instance_method(name)
    define_method(name) { |*args| (@memo ||= {})[args] ||= original.bind_call(self, *args) }
  end
end
class Fib
  extend Memo
  memoize
  def at(n) = n < 2 ? n : at(n - 1) + at(n - 2)
end
p Fib.new.at(80)

module Util
  def helper = :instance
  module_function
  def twice(x) = x * 2
  public
  def other = twice(2)
end
p Util.twice(2), Util.private_instance_methods, Util.singleton_methods
module Util; def twice(x) = :changed; end
p Util.twice(2), Object.new.extend(Util).other

class Base; def call(x) = x + 1; end
class Logged < Base
  %i[call].each { |name| define_method(name) { |x| return :early if x.zero?; super(x) * 2 } }
end
p Logged.new.call(1), Logged.new.call(0)
begin
  Logged.new.call
rescue ArgumentError => e
  puts e.message
end
