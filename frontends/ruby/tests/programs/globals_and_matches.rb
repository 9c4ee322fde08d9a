$count = 1
alias $tally $count
$tally += 1
p $count, $never_set
def matches_elsewhere = "zz" =~ /z/
"one two" =~ /(\w+) (\w+)/
matches_elsewhere
p $1, $2, $3, $~[0], $`, $', $&, $+
[1].each { "in block" =~ /block/ }
p $&
if /(?<year>\d{4})-(?<month>\d+)/ =~ "2024-05"
  p year, month
end
p "a1b2".gsub(/\d/) { "<#{$&}>" }
case "key=value"
when /(\w+)=/ then p $1
end
trace_var(:$count) { |value| p [:assigned, value, $count += 1] }
$tally = 10
p untrace_var(:$count).size, $count = 0
