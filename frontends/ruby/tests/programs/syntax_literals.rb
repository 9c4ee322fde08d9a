p 0x1f, 0b11, 0o17, 017, 1_000, 1e3, 1.5e-3, 10**20, ?a, ?\n
p "\e\s\101\x41\u00e9\u{1F600 41}\C-a", 'it\'s \n', "a" 'b' "#{1}"
@name = "x"
$place = "y"
p "#@name #$place #{"nested #{1 + 1}"}"
p %w[a b\ c], %W[a#{1}b c\n], %i[a b], %q(a (b) c), %Q|#{2}|, %s{sym}
p :"a b", :"n#{1}", :[]=, :a=, { "a b": 1, c: 2, 3 => 4 }
p %r{a/b}.source, /a#{1}\/c/ix
def pair(first, second) = first + second
puts pair(<<ONE, <<~'TWO')
  one #{<<~INNER.chomp}
    inner
  INNER
ONE
    two #{1}
      indented

  TWO
p [<<ONE, "before
body
ONE
after"]
=begin
p :skipped
=end
x = 1
y = 2
p({ x:, y: })
p __LINE__, (1..), (..2), [*1...3, *nil, **{}]
__END__
p :never
