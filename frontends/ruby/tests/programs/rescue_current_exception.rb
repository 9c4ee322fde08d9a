begin
  raise ArgumentError, "outer"
rescue TypeError, *[KeyError, ArgumentError] => e
  begin
    raise "inner"
  rescue RuntimeError => e
    p $!, e.cause
  end
  p $!
end
p $!
def leaves
  raise "left"
rescue RuntimeError
  return :returned
end
p leaves, $!
def replaced
  yield
ensure
  p $!
end
begin
  replaced { raise "seen by ensure" }
rescue RuntimeError => e
  p e.backtrace.map { it[/\d+:.*/] }
end
begin
  begin
    raise "x"
  rescue 1
    nil
  end
rescue TypeError => e
  puts e.message
end
