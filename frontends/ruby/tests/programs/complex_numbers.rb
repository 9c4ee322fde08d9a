def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

z = Complex(3, -4)
p z, z.abs, z * z.conj, z + 1, 2 * z, 1.5 - z, z / Complex(1, 2), z / 2, z**3, z**-1, Complex(1.0, 0) == 1, Complex.polar(2, Math::PI)
puts z, Complex(0.5, Rational(1, 3)), Complex(1, 1 / 0.0)
try { z < 1 }
try { z.to_f }
