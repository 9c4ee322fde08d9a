def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

s = Set[3, 1]
p s << 2, s.add?(1), s | [9], s & [1, 7], s - [3], s ^ [1, 5], s <= Set[1, 2, 3, 4], s == Set[1, 2, 3], s === 3, s.map(&:succ), s.sort
p({ Set[1, 2] => :found }[Set[2, 1]], s.dup.delete(1), s, s.classify(&:odd?), s.disjoint?([8]), Set.new(%w[a b], &:upcase))
try { s.freeze << 5 }

class Names < Set
  def add(item) = super(item.to_s)
end
p Names.new([1]).merge([2]).add?(3), Names.ancestors.first(3)
