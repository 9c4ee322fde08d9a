module Tools
  class Drill
    def self.make = new.run
    def run = [1].each { [2].map { fail_here } }
    def fail_here = raise("broken")
  end
end
def short(lines) = lines.map { it[/\d+:.*/] }
begin
  Tools::Drill.make
rescue RuntimeError => e
  puts short(e.backtrace)
  p e.backtrace_locations.first.then { [it.lineno, it.label, it.base_label] }
end
[-> { "a".each_char { raise } }, -> { [1].each_with_index { raise } }, -> { [1].map.with_index { raise } }].each do |walk|
  walk.call
rescue RuntimeError => e
  p short(e.backtrace)
end
def who_called = [short(caller(0)), caller_locations(1, 1).first.lineno, __method__]
class Holder
  p who_called
end
begin
  1 / 0
rescue ZeroDivisionError => e
  puts short(e.backtrace)
end
