a, b = 1, 2
a, b = b, a
p [a, b]
a, (b, *c), *d, e = 1, [2, 3, 4], 5, 6, 7
p [a, b, c, d, e]
a, b, *c, d = 1
p [a, b, c, d]
a, = [8, 9]
*b = nil
c = *1..2, 3
p a, b, c, (d, e = 5)
def note(value) = value.tap { p value }
note([])[note(0)], note({})[note(:key)] = note(1), note(2)
Box = Struct.new(:value)
box = Box.new(1)
box.value += 1
box.value &&= box.value * 10
table = { list: [] }
table[:count] ||= 0
table[:list] <<= 1
nothing = nil
p box, table, (nothing&.value += 1)
Limit ||= 3
safe = Integer("x") rescue 0
p Limit, safe
n = 1
p n + (n = 5), [n, n += 1, n]
