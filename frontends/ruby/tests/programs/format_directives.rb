def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

puts format("%d|%5d|%-5d|%05d|%+d|% d|%.3d", 1, 2, 3, -4, 5, 6, 7)
puts format("%x|%#X|%o|%#b|%08b|%x|%b|%d", 255, 255, 8, 5, 37, -255, -5, 2**70)
puts format("%f|%.2f|%8.3f|%-8.1f|%e|%.2E|%g|%g|%g|%f", 1.5, 2.675, 3.14159, 2, 1234.5, 0.00012, 1e10, 0.5, 100, 1 / 0.0)
puts format("%s|%10s|%-4s|%.2s|%p|%c|%c|%%|%*d", :a, "é", nil, "abc", "q", 65, "xyz", 4, 1)
puts format("%<a>.1f %{b}", a: 1, b: 2), "%2$s %1$s" % %w[a b], "%s" % 5
try { format("%d") }
try { format("%d", "x") }
try { format("%y", 1) }
try { format("%{a}", {}) }
