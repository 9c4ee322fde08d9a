def try
  p yield
rescue StandardError => e
  puts "#{e.class}: #{e.message}"
end

p [1, [2, [3, [nil]]]].flatten, [1, [2, [3]]].flatten(1), [3, 1, 3].uniq, [1, 2, 3].rotate, [[1, 2], [3, 4]].transpose
p [1, 2, 2, 3] - [2], [1, 2, 2] & [2, 3], [1, 1] | [2], [1, 2].zip([3], 5..9), [1, 2].product([3, 4])
p [1, 2, 3].combination(2).to_a, [1, 2, 3].permutation(2).to_a, [1, 2].repeated_combination(2).to_a
p [1, [2, [nil, :a]]].join(","), [1, 2] <=> [1, 3], [1, 2].eql?([1, 2.0]), [1, 2] == [1, 2.0], [[1, 2]].to_h
p [1, 3, 5, 7].bsearch { it >= 4 }, [0.1] * 3 == [0.1, 0.1, 0.1], ([0.1] * 10).sum, [1, 2r].sum, %w[a b].sum("")
loop_back = [1]
loop_back << loop_back
p loop_back, loop_back == loop_back.dup, loop_back.hash == loop_back.hash
try { loop_back.flatten }
try { loop_back.join }
try { [1, "a"].sort }
try { [1, nil].max }
try { ["a"].sum }
