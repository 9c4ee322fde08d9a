class Fiber
  def self.current = Primitive.field(Fiber, :current) || Primitive.set_field(Fiber, :current, Primitive.allocate(Fiber))

  def self.yield(*values)
    Kernel.raise FiberError, "attempt to yield on a not resumed fiber" unless Primitive.field(current, :body)

    Primitive.suspend(Primitive.pack(values))
  end

  private def initialize(**options, &body)
    Primitive.unsupported("options for a Fiber") unless options.empty?
    @body = body || Kernel.raise(ArgumentError, "tried to create Proc object without a block")
  end

  def alive? = !Primitive.done?(@coroutine)
  def raise(*) = Primitive.unsupported("the method Fiber#raise")

  def to_s
    state = equal?(Fiber.current) ? "resumed" : !alive? ? "terminated" : @coroutine ? "suspended" : "created"
    "#{Primitive.any_to_s(self).chop} #{"#{@body.source_location&.first(2)&.join(":")} " if @body}(#{state})>"
  end
  alias inspect to_s

  def resume(*values)
    resumer = Fiber.current
    Kernel.raise FiberError, "attempt to resume the current fiber" if equal?(resumer)
    Kernel.raise FiberError, "attempt to resume a resuming fiber" if @body.nil? || Primitive.running?(@coroutine)
    Kernel.raise FiberError, "attempt to resume a terminated fiber" unless alive?

    begin
      Primitive.set_field(Fiber, :current, self)
      Primitive.resume(@coroutine ||= Primitive.coroutine { @body.call(*values) }, Primitive.pack(values))
    ensure
      Primitive.set_field(Fiber, :current, resumer)
    end
  end
end
