// Two coins of one value. Even valueOf does not make them equal.
class Coin {
  constructor(cents) {
    this.cents = cents;
  }
  valueOf() {
    return this.cents;
  }
}

const a = new Coin(5);
const b = new Coin(5);
console.log("===:", a === b, "==:", a == b, "Object.is:", Object.is(a, b));
console.log("== with the number 5:", a == 5);
console.log("answer:", a == b ? "by contents" : "by identity only");
