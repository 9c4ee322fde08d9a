// Throwing through several frames, choosing a handler by class, and clean-up on the way out.
const ROUNDS = 360000;

class Refusal extends Error {
  constructor(amount) {
    super('refused');
    this.amount = amount;
  }
}

class Overdrawn extends Refusal {}
class Locked extends Refusal {}

class Teller {
  closed = 0;

  withdraw(amount, depth) {
    if (depth > 0) return this.withdraw(amount, depth - 1) + 1;
    if (amount % 3 === 0) throw new Overdrawn(amount);
    if (amount % 5 === 0) throw new Locked(amount);
    return amount;
  }
  serve(amount) {
    try {
      return this.withdraw(amount, 4);
    } catch (error) {
      if (error instanceof Overdrawn) return error.amount * 2;
      throw error;
    } finally {
      this.closed++;
    }
  }
}

const teller = new Teller();
let paid = 0;
let refused = 0;
for (let i = 1; i <= ROUNDS; i++) {
  try {
    paid = (paid + teller.serve(i % 1000)) % 1000003;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refused = (refused + error.amount) % 1000003;
  }
}
console.log(`paid ${paid}`);
console.log(`refused ${refused}`);
console.log(`closed ${teller.closed}`);
