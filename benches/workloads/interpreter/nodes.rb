class Scope
  def initialize(parent)
    @parent = parent
    @values = {}
  end

  def define(name, value) = @values[name] = value
  def lookup(name) = @values.fetch(name) { @parent.lookup(name) }
  def assign(name, value) = @values.key?(name) ? define(name, value) : @parent.assign(name, value)
end

class Closure
  def initialize(parameters, body, scope)
    @parameters = parameters
    @body = body
    @scope = scope
  end

  def apply(arguments)
    scope = Scope.new(@scope)
    @parameters.each_with_index { |name, index| scope.define(name, arguments[index]) }
    @body.evaluate(scope)
  end
end

class Node
  def children = []
  def size = 1 + children.sum(&:size)
  def holds?(scope) = evaluate(scope) != 0
end

class Literal < Node
  def initialize(value)
    @value = value
  end

  def evaluate(_scope) = @value
end

class Variable < Node
  def initialize(name)
    @name = name
  end

  def evaluate(scope) = scope.lookup(@name)
end

class Definition < Node
  def initialize(name, value)
    @name = name
    @value = value
  end

  def children = [@value]
  def evaluate(scope) = scope.define(@name, @value.evaluate(scope))
end

class Assignment < Definition
  def evaluate(scope) = scope.assign(@name, @value.evaluate(scope))
end

class Binary < Node
  def initialize(left, right)
    @left = left
    @right = right
  end

  def children = [@left, @right]
  def evaluate(scope) = combine(@left.evaluate(scope), @right.evaluate(scope))
end

class Add < Binary
  def combine(a, b) = a + b
end

class Subtract < Binary
  def combine(a, b) = a - b
end

class Multiply < Binary
  def combine(a, b) = a * b
end

class Divide < Binary
  def combine(a, b) = a / b
end

class Remainder < Binary
  def combine(a, b) = a % b
end

class Less < Binary
  def combine(a, b) = a < b ? 1 : 0
end

class Equal < Binary
  def combine(a, b) = a == b ? 1 : 0
end

class Sequence < Node
  attr_reader :children

  def initialize(children)
    @children = children
  end

  def evaluate(scope)
    result = 0
    @children.each { |step| result = step.evaluate(scope) }
    result
  end
end

class Conditional < Node
  def initialize(test, consequent, alternative)
    @test = test
    @consequent = consequent
    @alternative = alternative
  end

  def children = [@test, @consequent, @alternative]
  def evaluate(scope) = (@test.holds?(scope) ? @consequent : @alternative).evaluate(scope)
end

class Loop < Node
  def initialize(test, body)
    @test = test
    @body = body
  end

  def children = [@test, @body]

  def evaluate(scope)
    @body.evaluate(scope) while @test.holds?(scope)
    0
  end
end

class Lambda < Node
  def initialize(parameters, body)
    @parameters = parameters
    @body = body
  end

  def children = [@body]
  def evaluate(scope) = Closure.new(@parameters, @body, scope)
end

class Call < Node
  def initialize(callee, arguments)
    @callee = callee
    @arguments = arguments
  end

  def children = [@callee, *@arguments]
  def evaluate(scope) = @callee.evaluate(scope).apply(@arguments.map { |argument| argument.evaluate(scope) })
end
