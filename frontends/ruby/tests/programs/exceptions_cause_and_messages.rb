class AppError < StandardError
  attr_reader :code
  def initialize(message = "app failed", code: 1)
    super(message)
    @code = code
  end
end
class Quiet < StandardError
  def message = "shh"
end
def show
  yield
rescue Exception => e
  p [e, e.message, e.cause, e.backtrace&.first]
end
show { raise AppError }
show { raise AppError.new("x", code: 2), "replaced" }
show { raise Quiet }
show { raise }
show { Integer("z") rescue raise "outer" }
show { begin; 1 / 0; rescue; raise "no cause", cause: nil; end }
show { raise KeyError.new("two\nlines", key: 1) }
show { raise ArgumentError, "m", ["here:1"] }
show { exit 3 }
show { raise Errno::ENOENT, "f.txt" }
begin
  raise AppError, code: 7
rescue AppError => e
  p e.code, e.detailed_message, e == e.dup
  puts e.full_message(highlight: false)
end
p StopIteration.ancestors.first(4), FrozenError.superclass, RuntimeError.new.message
once = (raise "once" rescue $!)
show { raise "handled" rescue raise once }
p nil.to_s.equal?(nil.to_s), SystemCallError.new("odd"), Errno::EINVAL.new("value", "place"), Errno::EPIPE::Errno
