def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

s = "héllo wörld"
p s.size, s.bytesize, s[1], s[-3..], s[2, 3], s[20], s["wö"], s.reverse, s.upcase, s.capitalize, s.swapcase, s.index("l"), s.rindex("l")
p " a b  c ".split, "a,b,,".split(","), "a,b,,".split(",", -1), "a b c".split(" ", 2), "abc".split(""), "a1b2".split(/(\d)/), "a\nb\n".lines
p " x\n".strip, "x\r\n".chomp, "xy".chop, "x".center(6, "-="), "x".ljust(3, "."), "x".rjust(3), "ab" * 2, "a=b=c".partition("="), "a=b=c".rpartition("=")
p "hello".tr("a-y", "b-z"), "hello".tr("^l", "*"), "hello".delete("l-m"), "aaabb".squeeze, "hello".count("lo"), %w[az Zz a9 1.9 -].map(&:succ)
p "a\tb\e\0\u00e9\#{x}\"", "é".dump, "\xff", :"a b", :a=, :[], :"9", :a <=> :b, "abc".start_with?("x", "a"), "a".casecmp?("A"), "é".bytes
t = +"abc"
t[1] = "XX"
t.insert(-1, "!").prepend(">") << 33
p t, t.slice!(0, 2), t.upcase!, t.upcase!, t.replace("z"), t.to_sym
try { "a" + 1 }
try { "a".freeze << "b" }
try { "a" * -1 }
