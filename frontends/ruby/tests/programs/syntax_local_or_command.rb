def twice(value = 10) = value * 2
x = 8
p x -1, x /2, x %3, x *2, x [3], x <<1, x &12
p x /2 + x /4
p twice -1
p twice - 1
p twice [1]
p twice *[4]
p(true ? x :other)
p(x ?1:0)
p defined?(later), (later = 1), defined?(later)
p -2 ** 2, -2.abs, 2 ** -1.0, 2 ** 3 ** 2, !1 == 2
名前 = "値"
def 挨拶(誰) = "やあ、#{誰}"
puts 挨拶 名前
class Tight
  attr_accessor:name, :age
end
p Tight.instance_methods(false).sort, (x ? x:0), 0xffr, 1.5r
