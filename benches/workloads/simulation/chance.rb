# A linear congruential generator, so that every language rolls the same numbers.
class Dice
  def initialize(seed)
    @seed = seed
  end

  def roll(sides)
    @seed = (@seed * 75 + 74) % 65_537
    @seed % sides
  end
end

class Fixed
  attr_reader :sample

  def initialize(sample)
    @sample = sample
  end
end

class Uniform
  def initialize(dice, low, high)
    @dice = dice
    @low = low
    @high = high
  end

  def sample = @low + @dice.roll(@high - @low + 1)
end

class Choice
  def initialize(dice, percent, usual, rare)
    @dice = dice
    @percent = percent
    @usual = usual
    @rare = rare
  end

  def choose = @dice.roll(100) < @percent ? @usual : @rare
end

class Mixture < Choice
  def sample = choose.sample
end

class Fork < Choice
  def accept(job) = choose.accept(job)
end
