module Result
  def self.try
    Ok[yield]
  rescue => error
    Err[error.message]
  end

  def self.do(&steps)
    catch(:err) { Ok[Scope.new.instance_exec(&steps)] }
  end

  class Scope
    def bind(result) = result.then { |r| r in Ok[value] and value or throw :err, r }
  end

  Ok = Data.define(:value) do
    include Result
    def map = with(value: yield(value))
    def >>(step) = step.to_proc.(value)
  end

  Err = Data.define(:reason) do
    include Result
    def map = self
    def >>(_) = self
  end
end

class Maybe < BasicObject
  def initialize(value) = @value = value
  def or(default) = @value.nil? ? default : @value
  def method_missing(...) = ::Maybe.new(@value&.public_send(...))
  def inspect = "Maybe(#{@value.inspect})"
end

class Proc
  alias | >>
  def memoize = Hash.new { |memo, args| memo[args] = call(*args) }.then { |memo| ->(*args) { memo[args] } }
end

class Symbol
  def with(*args, &block) = ->(receiver) { receiver.send(self, *args, &block) }
end

class Parse
  def self.to_proc = method(:call).to_proc
  def self.call(text) = Result.try { Integer(text) }
end

halve = ->(n) { n.even? ? Result::Ok[n / 2] : Result::Err["#{n} is odd"] }
p %w[8 6 x].map { Result::Ok[_1] >> Parse >> halve >> halve }
p Result.do { bind(Parse.("4")) + bind(halve[10]) }, Result.do { bind(halve[3]) + raise("unreached") }
p Maybe.new("a b").split.first.upcase.or(:none), Maybe.new([]).first.upcase.or(:none), Maybe.new(1).succ
shout = :strip.to_proc | :center.with(7, "*") | :upcase.to_proc
p shout.(" hi "), shout.lambda?, [[1, 2], [3]].map(&:map.with { it * 2 })
fib = ->(n) { n < 2 ? n : fib[n - 1] + fib[n - 2] }.memoize
p fib[90], Result::Ok[1].map(&:succ).is_a?(Result), Result.constants.sort, Result::Ok.members, Result::Ok.instance_method(:value).owner
