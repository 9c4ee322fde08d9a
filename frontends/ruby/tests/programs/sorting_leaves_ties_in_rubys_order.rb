pairs = Array.new(40) { |index| [index * 7 % 5, index] }
p pairs.sort_by(&:first).map(&:last)
p pairs.sort_by { |key, _| key.to_s }.map(&:last)
p pairs.sort { |a, b| b[0] <=> a[0] }.map(&:last)
p pairs.max_by(3, &:first), pairs.min_by(5, &:first), pairs.max_by(&:first), pairs.minmax_by(&:first)
