set_trace_func proc { |event, file, line, id, binding, classname|
  printf "%8s %s:%-2d %10s %8s\n", event, file, line, id, classname
}
class Test
  def test
    a = 1
    b = a * 2
    [a].each { |q| q.to_s }
  end
  def self.k = 1
  attr_accessor :v
  include Comparable
  X = 1
end
t = Test.new
t.test
Test.k
t.v = 1
puts "x"
"a".upcase.size
{a: 1}.each { |k, v| k }
set_trace_func nil
