Person = Struct.new(:name, :tags)
pp({ short: [1, 2] })
pp({ people: Array.new(3) { Person.new("person number #{it}", %w[alpha beta gamma delta epsilon zeta eta theta]) }, "n" => 1..2 })
pp Array.new(30) { it * 100 }.each_slice(15).to_a
