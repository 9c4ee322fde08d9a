class Prof
  def initialize; @stack = []; @data = Hash.new { |h, k| h[k] = [0, 0.0] }; end
  def start
    set_trace_func(method(:event).to_proc)
  end
  def stop = set_trace_func(nil)
  def event(ev, file, line, id, bind, klass)
    case ev
    when 'call', 'c-call' then @stack.push [klass, id, Process.clock_gettime(Process::CLOCK_MONOTONIC)]
    when 'return', 'c-return'
      k, i, t = @stack.pop
      return unless t
      @data["#{k}##{i}"][0] += 1
    end
  end
  def report = @data.sort.each { |k, (n, _)| puts "%-30s %d" % [k, n] }
end
def fact(n) = n <= 1 ? 1 : n * fact(n - 1)
class Shape; attr_reader :w; def initialize(w) = @w = w; def area = w ** 2; def to_s = "sq#{w}"; end
pr = Prof.new; pr.start
fact(5)
shapes = (1..3).map { |i| Shape.new(i) }
shapes.sum(&:area)
shapes.max_by(&:area).to_s.upcase
shapes.each_with_object({}) { |s, h| h[s.w] = s }
Shape.new(1).respond_to?(:area)
[1, 2].include?(2) && "a,b".split(",").join("-")
pr.stop; pr.report
