class Calc
  attr_reader :memo
  def initialize; @memo = {}; end
  def fib(n) = n < 2 ? n : (@memo[n] ||= fib(n - 1) + fib(n - 2))
  def self.run(*a, k: 1, &b) = new.fib(3)
end
TracePoint.new(:call) { |t| p t.parameters, t.binding.local_variables, t.self }.enable(target: Calc.method(:run)) { Calc.run }
TracePoint.new(:class, :end) { |t| p [t.event, t.self, t.lineno] }.enable do
  module Outer; class Inner; end
  class << self; def x; end; end
  end
end
TracePoint.new(:c_return) { |t| p [t.method_id, t.return_value] }.enable { 1 + [1, 2].sum; "a".center(3) }
TracePoint.new(:raise) { |t| p [t.raised_exception, t.lineno, t.method_id, t.defined_class] }.enable { (1 / 0 rescue 0); (nil.x rescue 0); (raise "a" rescue 0) }
TracePoint.new(:b_call) { |t| p t.parameters, t.binding.local_variables }.enable { [1].each { |a, b = 2| } }
TracePoint.new(:script_compiled) { |t| p t.eval_script }.enable { eval "1" }
begin; TracePoint.new(:call) { raise "from hook" }.enable { Calc.run }; rescue => e; p e; end
def leaky = (secret = 42; nil)
TracePoint.new(:return) { |t| p t.binding.local_variable_get(:secret); $b = t.binding }.enable { leaky }
p $b.local_variable_get(:secret)
TracePoint.new(:line) { |t| p [t.lineno, t.path] }.enable { eval("a = 1\nb = 2", binding, "x.rb", 10) }
p TracePoint.new(:line) {}, (TracePoint.new(:foo) {} rescue $!)
[TracePoint, RubyVM::InstructionSequence, Binding, Proc].each { |kind| p((kind.allocate rescue $!)) }
p RubyVM::InstructionSequence.compile("1 + 1").eval, (RubyVM::InstructionSequence.compile(nil) rescue $!)
