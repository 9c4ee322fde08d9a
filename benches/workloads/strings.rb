# Building, joining, splitting, slicing and scanning strings, and using them as keys.
ROUNDS = 2500
SYLLABLES = %w[ka lo mi ren tu sha vel o].freeze

seed = 1
counts = Hash.new(0)
checksum = 0
ROUNDS.times do
  words = Array.new(100) do
    seed = (seed * 75 + 74) % 65_537
    "#{SYLLABLES[seed % 8]}#{SYLLABLES[seed / 8 % 8]}#{seed % 100}"
  end
  line = words.join(" ")
  line.split(" ").each do |word|
    key = word[0, 3].upcase + word[-1]
    counts[key] += 1
    checksum += word.size if word.start_with?("ka")
  end
  line.each_byte { |code| checksum = (checksum * 31 + code) % 1_000_003 }
end
puts "keys #{counts.size} #{counts["KAL0"]}"
puts "checksum #{checksum}"
