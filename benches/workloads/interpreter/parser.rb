require_relative "lexer"
require_relative "nodes"

class Parser
  # Loosest first.
  LEVELS = [
    { "<" => Less, "=" => Equal },
    { "+" => Add, "-" => Subtract },
    { "*" => Multiply, "/" => Divide, "%" => Remainder }
  ].freeze

  def initialize(lexer)
    @lexer = lexer
    @token = lexer.next_token
  end

  def sequence
    steps = [statement]
    steps << statement while accept(";")
    Sequence.new(steps)
  end

  private

  def advance
    text = @token.text
    @token = @lexer.next_token
    text
  end

  def accept(text) = @token.text == text && advance
  def expect(text) = accept(text) || raise("expected #{text}")

  def statement
    return Definition.new(advance, expression) if accept("let")
    return Assignment.new(advance, expression) if accept("set")
    return Loop.new(expression, block) if accept("while")

    expression
  end

  def block
    expect("{")
    sequence.tap { expect("}") }
  end

  def expression(level = 0)
    return call if level == LEVELS.size

    left = expression(level + 1)
    while (operation = LEVELS[level][@token.text])
      advance
      left = operation.new(left, expression(level + 1))
    end
    left
  end

  def call
    node = primary
    node = Call.new(node, list { expression }) while accept("(")
    node
  end

  def list
    items = []
    until accept(")")
      items << yield
      accept(",")
    end
    items
  end

  def primary
    return Literal.new(advance.to_i) if @token.kind == :number
    return Conditional.new(expression, block, block) if accept("if")
    return expression.tap { expect(")") } if accept("(")
    return Variable.new(advance) unless accept("fn")

    expect("(")
    Lambda.new(list { advance }, block)
  end
end
