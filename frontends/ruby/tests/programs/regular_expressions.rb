def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

m = /(?<year>\d{4})-(?<month>\d\d)/.match("on 2024-05!")
p m, m[:year], m.pre_match, m.captures, m.named_captures, m.begin(0), $~[2], "é1" =~ /\d/, "ab".match?(/c/)
p "a1b22".scan(/\d+/), "a1b2".scan(/(\w)(\d)/), "john smith".gsub(/\b\w/) { $&.upcase }, "ab".sub(/(a)(b)/, '\2\1\0'), "cat".gsub(/[ac]/, "a" => 1)
p "CamelCaseName".gsub(/([a-z])([A-Z])/) { "#{$1}_#{$2}" }.downcase, "1234567".gsub(/(\d)(?=(\d{3})+\z)/, '\1,'), "abc".gsub(//, "-"), "a.b".gsub(".", "!")
p "a\nb"[/^b$/], "a\nb"[/a.b/m], "é"[/\w/], "é"[/[[:alpha:]]/], "ab"[/a b # comment/x], "AB"[/(?i)ab/], "aa"[/(.)\1/], "a-]"[/[\w\-\]]+/], "x{"[/x{/]
p(/a\/b/i, /a/mx.to_s, /#{/b/i}c/, Regexp.escape("a.b c\n"), Regexp.union("a.", /b/), Regexp.new("a/b"), %w[ab c].grep(/a/), /a/ === :a)
try { Regexp.new("(") }
try { Regexp.new("[a") }
