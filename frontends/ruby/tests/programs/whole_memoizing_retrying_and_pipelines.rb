module Memo
  def memoize(name)
    original = instance_method(name)
    cache = {}
    define_method(name) do |*args, **kw, &blk|
      cache.fetch([args, kw]) { cache[[args, kw]] = original.bind_call(self, *args, **kw, &blk) }
    end
  end
end
class F; extend Memo; memoize def f(n, step: 1) = n < 2 ? n : f(n - 1) + f(n - 2); end
p F.new.f(80), F.instance_method(:f).parameters, F.instance_method(:f).source_location
def deprecated = warn("#{caller_locations(1, 1)[0].then { "#{File.basename(_1.path)}:#{_1.lineno} #{_1.label} #{_1.base_label}" }}")
$stderr = $stdout
class G; def a = [1].each { deprecated }; def self.b = deprecated; deprecated; end
G.new.a; G.b; warn "up", uplevel: 0
def retrying(times:, on: StandardError)
  attempts = 0
  begin
    yield attempts += 1
  rescue *on => e
    retry if attempts < times
    raise e.class, "gave up after #{attempts}: #{e.message}", e.backtrace
  end
end
p retrying(times: 3) { |n| n < 3 ? raise("no") : n }
matcher = Module.new { def self.===(e) = e.message =~ /time/ }
begin; raise "timeout"; rescue matcher => e; p e; end
class Pipeline
  def initialize(*steps) = @steps = steps
  def |(other) = Pipeline.new(*@steps, other.to_proc)
  def call(x) = @steps.reduce(:>>).call(x)
  def to_proc = method(:call).to_proc
end
p [" a ", "b "].map(&(Pipeline.new | :strip | :upcase | ->(s) { s * 2 }))
Y = ->(f) { ->(x) { x.(x) }.(->(x) { f.(->(v) { x.(x).(v) }) }) }
p Y[->(r) { ->(n) { n.zero? ? 1 : n * r[n - 1] } }][20]
gen = Enumerator.new { |y| a, b = 0, 1; loop { y << a; a, b = b, a + b } }
p gen.take(5), gen.lazy.select(&:even?).first(3), gen.next, gen.next, gen.each_with_index.first(2)
config = {db: {host: "h", ports: [1, 2, 3]}, debug: nil}
if config in {db: {host: String => host, ports: [first, *]}, debug: nil | false} then puts "#{host}:#{first}" end
begin; config => {db: {user:}}; rescue NoMatchingPatternKeyError => e; p e.message, e.key, e.matchee; end
