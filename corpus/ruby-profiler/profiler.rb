# A profiler. Its clock is the number of lines run, so its figures are the same every time.
class Profiler
  Row = Struct.new(:calls, :own, :total)
  Call = Struct.new(:name, :started, :in_callees)

  def initialize
    @clock = 0
    @stack = []
    @rows = Hash.new { |rows, name| rows[name] = Row.new(0, 0, 0) }
  end

  def run(&)
    trace = TracePoint.new(:line, :call, :return) do |event|
      case event.event
      when :line then @clock += 1
      when :call then @stack << Call.new("#{event.defined_class}##{event.method_id}", @clock, 0)
      when :return then finish(@stack.pop)
      end
    end
    trace.enable(&)
    self
  end

  def report
    puts "calls   own total  method"
    @rows.sort_by { |name, row| [-row.own, name] }.each do |name, row|
      puts format("%5d %5d %5d  %s", *row, name)
    end
  end

  private

  def finish(call)
    spent = @clock - call.started
    row = @rows[call.name]
    row.calls += 1
    row.own += spent - call.in_callees
    # A recursive call's time is already inside its outermost call's.
    row.total += spent if @stack.none? { |outer| outer.name == call.name }
    @stack.last.in_callees += spent if @stack.any?
  end
end

class Fibonacci
  def at(index)
    return index if index < 2

    at(index - 1) + at(index - 2)
  end
end

module Remembered
  def at(index)
    @known ||= {}
    @known[index] ||= super
  end
end

Profiler.new.run { Fibonacci.new.at(12) }.report
Profiler.new.run { Fibonacci.new.extend(Remembered).at(12) }.report
