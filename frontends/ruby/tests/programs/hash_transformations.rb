stock = { apple: 3, pear: 0, fig: 7 }
p stock.select { |_, n| n > 0 }, stock.map { |name, n| [name, n] }, stock.min_by { |_, n| n }, stock.sum { |_, n| n }
p stock.transform_values(&:succ), stock.transform_keys(&:to_s), stock.invert, stock.sort_by { |_, n| -n }.to_h
p stock.merge({ fig: 1 }) { |_, a, b| a + b }, stock.slice(:fig), stock.except(:fig), stock.key(0), stock.count { |_, n| n.odd? }
p stock.each_with_object([]) { |(name, n), all| all << "#{name}#{n}" }, stock.group_by { |_, n| n.odd? }, stock.first
p stock.any? { |_, n| n > 5 }, stock.to_a.flatten, stock <= stock, stock.dup.delete_if { |_, n| n == 0 }, stock.shift, stock
