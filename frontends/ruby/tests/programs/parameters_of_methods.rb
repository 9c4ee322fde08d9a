def every(a, (b, *c), d = a + 1, *e, f, g:, h: d, **i, &j) = [a, b, c, d, e, f, g, h, i, j&.call]
p every(1, [2, 3], 4, g: 5)
p every(1, 2, 3, 4, 5, 6, g: 7, h: 8, z: 9) { 10 }
p method(:every).parameters, method(:every).arity

def positional(options) = options
def keywords(a: 1) = a
def refuses(a, **nil) = a
def all(*rest) = rest
p positional(a: 1), all(**{}), all(1, a: 2), keywords(**{ a: 3 })

def forwarded(first, ...) = every(first, ...)
def anonymous(*, **, &) = every(*, **, &)
p forwarded(1, 2, 3, g: 4) { 5 }, anonymous(1, 2, 3, g: 4)

Tag = Class.new { attr_reader :name }
read = ->(arguments) { Tag.new.name(*arguments) }
p read.([])

[-> { read.([1]) }, -> { every(1) }, -> { every(1, 2, 3) }, -> { keywords(b: 1, c: 2) }, -> { keywords({ a: 1 }) }, -> { refuses(1, a: 2) },
 -> { positional }, -> { positional(**{}) }].each do |call|
  call.call
rescue ArgumentError => e
  puts e.message
end
