def endless(x) = x
def branches(x)
  y = if x > 1
    :big
  elsif x > 0
    :small
  else
    :none
  end
  y = x ? 1 : 2
  y += 1 if x
  y += 1 unless x
  while y < 4
    y += 1
  end
  case x
  when 0
    :zero
  when 1 then y = 0
  end
  z = [1]
    .map { |n| n }
    .min
  begin
    (y = 1; z = 2)
    "#{y} #{z}"
  ensure
    y = (z + 1) * 2
  end
  x && (y = 2)
  if (y > 1)
    nil
  end
  case x
  in Integer
    1
  end
  for n in [1]
    y = n
  end
  return endless(y)
end
def empty; end
lines = []
TracePoint.new(:line, :return) { |event| lines << "#{'return ' if event.event == :return}#{event.lineno}" }.enable do
  branches(1)
  empty
end
puts lines.join(", ")
