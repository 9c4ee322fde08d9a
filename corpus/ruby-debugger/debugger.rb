# A line debugger, driven by a script of commands. `eval` can change the running program through its Binding.
class Debugger
  def initialize(commands)
    @commands = commands
    @depth = 0
    @stop = ->(_) { true }
  end

  def run(&)
    trace = TracePoint.new(:line, :call, :return) do |event|
      case event.event
      when :call then @depth += 1
      when :return then @depth -= 1
      else pause(event) if @stop.call(event.lineno)
      end
    end
    trace.enable(&)
  end

  private

  def pause(event)
    puts "stopped at line #{event.lineno}, in #{event.method_id || 'main'}"
    @stop = nil
    obey(@commands.shift || "continue", event.binding) until @stop
  end

  def obey(command, scope)
    puts "(debug) #{command}"
    depth = @depth
    case command.split(" ", 2)
    in ["step"] then @stop = ->(_) { true }
    in ["next"] then @stop = ->(_) { @depth <= depth }
    in ["finish"] then @stop = ->(_) { @depth < depth }
    in ["until", number] then @stop = ->(line) { line == number.to_i }
    in ["continue"] then @stop = ->(_) { false }
    in ["locals"] then scope.local_variables.each { puts "  #{it} = #{scope.local_variable_get(it).inspect}" }
    in ["eval", code] then puts "  #{scope.eval(code).inspect}"
    end
  end
end

class Basket
  def initialize(prices)
    @prices = prices
  end

  def total(discount)
    sum = subtotal
    saved = sum * discount / 100
    sum - saved
  end

  def subtotal
    sum = 0
    @prices.each do |price|
      sum += price
    end
    sum
  end
end

script = ["next", "step", "locals", "until 57", "locals", "eval @prices", "finish", "locals"]
script += ["eval discount = 50", "next"]
Debugger.new(script).run do
  basket = Basket.new([30, 70])
  puts "to pay: #{basket.total(10)}"
end
