# Tiny Lisp
class Lisp
  Env = Struct.new(:vars, :outer) do
    def find(name) = vars.key?(name) ? self : outer&.find(name) || raise(NameError, "unbound #{name}")
    def [](name) = find(name).vars[name]
    def []=(name, v); vars[name] = v; end
  end
  def tokenize(s) = s.scan(/[()']|"[^"]*"|[^\s()']+/)
  def read(tokens)
    case tok = tokens.shift
    when '(' then [].tap { |l| l << read(tokens) until tokens.first == ')'; tokens.shift }
    when "'" then [:quote, read(tokens)]
    when /\A-?\d+\z/ then $&.to_i
    when /\A"(.*)"\z/ then $1
    else tok.to_sym
    end
  end
  def initialize
    @g = Env.new(%i[+ - * / < > ==].to_h { |op| [op, ->(*a) { a.inject(op) }] })
    @g[:car] = :first.to_proc; @g[:cdr] = proc { |l| l.drop 1 }
    @g[:cons] = lambda do |a, b| [a, *b] end
    @g[:null?] = ->l{ l.empty? }
  end
  def ev(x, env = @g)
    case x
    in Symbol then env[x]
    in Integer | String then x
    in [:quote, q] then q
    in [:if, c, a, b] then ev(ev(c, env) ? a : b, env)
    in [:define, Symbol => n, v] then env[n] = ev(v, env)
    in [:lambda, [*ps], body] then ->(*as) { ev body, Env.new(ps.zip(as).to_h, env) }
    in [f, *as] then ev(f, env).(*as.map { ev _1, env })
    end
  end
  def run(s) = ev(read(tokenize s))
end
l = Lisp.new
<<~LISP.each_line { |line| r = l.run(line); p r unless Proc === r }
  (define fact (lambda (n) (if (< n 2) 1 (* n (fact (- n 1))))))
  (fact 25)
  (car '(1 2 3))
  (cons 0 '(1 2))
  "hello world"
LISP
begin; l.run "(nope 1)"; rescue NameError => e then puts e.message end
