p [1, 2, 3].each { |n| break n * 10 if n == 2 }
p [1, 2, 3].map { |n| next 0 if n.odd?; n }
def first_even(list)
  list.each { |n| return n if n.even? }
ensure
  puts "searched"
end
p first_even([1, 2])
p -> { [1].each { return :from_lambda }; :after }.call
def orphan = proc { return 1 }
def keep(&block) = block
[orphan, keep { break 1 }].each do |block|
  block.call
rescue LocalJumpError => e
  p e.message, e.reason, e.exit_value
end
tries = 0
begin
  tries += 1
  raise "again" if tries < 3
rescue RuntimeError
  retry
else
  p tries
end
[1].each { tries += 1; redo if tries < 6 }
p tries
value = while true
  begin
    break :left
  ensure
    puts "leaving"
  end
end
p value
begin tries += 1 end until true
for i, j in [[1, 2], [3, 4]] do next if i == 1 end
p tries, i, j
p catch(:found) { 10.times { |n| begin; throw :found, n if n == 3; ensure; print n; end } }
begin
  throw :nowhere
rescue UncaughtThrowError => e
  puts e.message
end
p (1..8).select { |n| true if (n == 2)..(n == 4) }
def from_singleton_body
  class << self
    return :from_body
  end
  :after
end
p from_singleton_body
