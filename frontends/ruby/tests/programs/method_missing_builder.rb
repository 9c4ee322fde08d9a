class Markup < BasicObject
  def initialize = @out = []
  def method_missing(tag, text = nil, **attributes, &block)
    @out << "<#{tag}#{attributes.map { |k, v| " #{k}=#{v.inspect}" }.join}>#{text}"
    instance_eval(&block) if block
    @out << "</#{tag}>"
    self
  end
  def __text__ = @out.join
end
puts Markup.new.html { body(class: "x") { p "hi"; display "there"; hash } }.__text__

class Ghost
  def method_missing(name, *args) = name.end_with?("?") ? [name, args] : super
  def respond_to_missing?(name, all = false) = name.end_with?("?") || super
  def bare = nonsense
end
g = Ghost.new
p g.hungry?(1), g.respond_to?(:sad?), g.respond_to?(:sad), g.method(:odd?).call(2), g.method(:odd?).arity
[-> { g.boo(1) }, -> { g.bare }, -> { g.puts }, -> { nope }, -> { nope() }, -> { Ghost.x }, -> { Kernel.x }, -> { nil.x }].each do |f|
  f.call
rescue NameError => e
  p [e.class, e.message, e.name]
end
