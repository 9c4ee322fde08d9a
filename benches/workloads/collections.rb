# Indexing and growing arrays, counting in a hash table, and sorting with a block.
ROUNDS = 250

def primes_below(limit)
  composite = Array.new(limit, false)
  primes = []
  2.upto(limit - 1) do |n|
    next if composite[n]

    primes << n
    (n * n).step(limit - 1, n) { |multiple| composite[multiple] = true }
  end
  primes
end

seed = 1
primes = checksum = 0
ROUNDS.times do
  primes += primes_below(5000).size
  counts = {}
  5000.times do
    seed = (seed * 75 + 74) % 65_537
    key = seed % 500 * 13
    counts[key] = counts.fetch(key, 0) + 1
  end
  counts.keys.sort { |a, b| b - a }.each { |key| checksum = (checksum * 31 + counts[key]) % 1_000_003 }
end
puts "primes #{primes}"
puts "checksum #{checksum}"
