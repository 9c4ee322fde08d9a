def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p 1.0, 0.1 + 0.2, 1e15, 1e16, 1.5e-7, 0.0001, -0.0, 1 / 0.0, 0 / 0.0, 1e100.to_i.to_s.size, 7.5 % -2, 7.5.divmod(2), 2**0.5
p 2.5.round, -2.5.round, 2.5.round(half: :even), 2.675.round(2), 1234.567.floor(1), 1234.567.ceil(-2), 0.1.to_r, 0.3.rationalize(0.01)
p Math.sqrt(16), Math.log(8, 2), Math.hypot(3, 4), Math.cbrt(27), Math::PI.round(4), Float("1e3"), "1.5x".to_f, 1.0.eql?(1), 1 <=> 1.5
p Rational(3, 6), 1r / 3 + 1, Rational("2/4") * 0.5, Rational(7, 2).round, 3.to_r, Rational(1, 3) < 0.5, Rational(-7, 2).floor
try { Math.sqrt(-1) }
try { Math.sqrt("4") }
try { (0 / 0.0).to_i }
try { Float("1.5x") }
