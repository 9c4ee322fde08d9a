module AST
  class Node
    def self.[](*fields)
      Class.new(self) do
        attr_reader(*fields)
        define_method(:initialize) { |*values| fields.zip(values) { |f, v| instance_variable_set(:"@#{f}", v) }; freeze }
        define_method(:deconstruct) { fields.map { send(_1) } }
      end
    end

    def ==(other) = other.class == self.class && other.deconstruct == deconstruct
    alias eql? ==
    def hash = [self.class, *deconstruct].hash
    def coerce(number) = [Num.new(number), self]
    { :+ => :Add, :* => :Mul }.each do |operator, kind|
      define_method(operator) { |other| AST.const_get(kind).new(self, Numeric === other ? Num.new(other) : other) }
    end
  end

  Num = Node[:value]
  Var = Node[:name]
  class Binary < Node[:left, :right]; end
  class Add < Binary; end
  class Mul < Binary; end
end

class Visitor
  def visit(node)
    kind = node.class.ancestors.find { |k| k.name && respond_to?(handler(k), true) }
    raise NotImplementedError, "#{self.class} cannot visit #{node.class}" unless kind
    __send__ handler(kind), node
  end

  private

  def handler(kind) = "visit_#{kind.name.split('::').last}"
end

class Printer < Visitor
  def visit_Num(n) n.value.to_s end
  def visit_Var(n) n.name.to_s end
  def visit_Binary(n) "(#{visit n.left} #{n.instance_of?(AST::Add) ? '+' : '*'} #{visit n.right})" end
end

class Deriver < Visitor
  include AST
  def visit_Num(_) = Num.new(0)
  def visit_Var(_) = Num.new(1)
  def visit_Add(n) = tidy(visit(n.left) + visit(n.right))
  def visit_Mul(n) = tidy(tidy(visit(n.left) * n.right) + tidy(n.left * visit(n.right)))

  def tidy(node)
    case node
    in Add[Num[0], x] then x
    in Add[x, Num[0]] then x
    in Mul[Num[0], _] | Mul[_, Num[0]] then Num.new(0)
    in Mul[Num[1], x] then x
    in Mul[x, Num[1]] then x
    else node
    end
  end
end

x = AST::Var.new(:x)
tree = 3 * x * x + x + 7
puts Printer.new.visit(tree), Printer.new.visit(Deriver.new.visit(tree))
p AST::Add.ancestors.take(4).map(&:name), { x + 1 => :found }[x + 1], [x * 2, x * 2].uniq.size, AST.constants.sort, tree.right
begin
  Visitor.new.visit(x)
rescue NotImplementedError => e
  puts e.message, e.is_a?(StandardError)
end
