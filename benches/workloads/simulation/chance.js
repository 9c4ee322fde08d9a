// A linear congruential generator, so that every language rolls the same numbers.
class Dice {
  constructor(seed) { this.seed = seed; }
  roll(sides) {
    this.seed = (this.seed * 75 + 74) % 65537;
    return this.seed % sides;
  }
}

class Fixed {
  constructor(value) { this.value = value; }
  sample() { return this.value; }
}

class Uniform {
  constructor(dice, low, high) {
    this.dice = dice;
    this.low = low;
    this.high = high;
  }
  sample() { return this.low + this.dice.roll(this.high - this.low + 1); }
}

class Choice {
  constructor(dice, percent, usual, rare) {
    this.dice = dice;
    this.percent = percent;
    this.usual = usual;
    this.rare = rare;
  }
  choose() { return this.dice.roll(100) < this.percent ? this.usual : this.rare; }
}

class Mixture extends Choice {
  sample() { return this.choose().sample(); }
}

class Fork extends Choice {
  accept(job) { this.choose().accept(job); }
}

module.exports = { Dice, Fixed, Uniform, Mixture, Fork };
