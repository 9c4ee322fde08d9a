# A call tracer: each call with its arguments, indented by depth, and what it returned or raised.
class Tracer
  def self.watch(&) = new.watch(&)

  def watch(&)
    @depth = 0
    TracePoint.new(:call, :return, :raise) { |event| send(:"on_#{event.event}", event) }.enable(&)
  end

  private

  def on_call(event)
    values = event.parameters.map { |_, name| "#{name}: #{event.binding.local_variable_get(name).inspect}" }
    say "#{event.defined_class}##{event.method_id}(#{values.join(', ')})"
    @depth += 1
  end

  def on_return(event)
    @depth -= 1
    say "=> #{event.return_value.inspect}"
  end

  def on_raise(event) = say("! #{event.raised_exception.message} (line #{event.lineno})")
  def say(text) = puts("  " * @depth + text)
end

module Audited
  def withdraw(amount)
    super
  rescue ArgumentError
    :refused
  end
end

class Account
  prepend Audited

  def initialize(balance)
    @balance = balance
  end

  def withdraw(amount)
    raise ArgumentError, "not enough" unless covers?(amount)

    @balance -= amount
  end

  def covers?(amount) = amount <= @balance
end

Tracer.watch do
  account = Account.new(10)
  account.withdraw(3)
  account.withdraw(30)
end
