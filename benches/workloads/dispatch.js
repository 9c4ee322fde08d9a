// Monomorphic sends: accessors, inherited methods, super and recursion.
const ROUNDS = 1500;

class Counter {
  constructor() { this.count = 0; }
  step() { return 1; }
  add(amount) { this.count = (this.count + amount) % 1000003; }
  tick() { this.add(this.step()); }
}

class DoubleCounter extends Counter {
  step() { return super.step() + 1; }
}

class Meter extends DoubleCounter {
  record(value) {
    this.tick();
    this.add(value % 7);
  }
  fib(n) { return n < 2 ? n : this.fib(n - 1) + this.fib(n - 2); }
}

const meter = new Meter();
let total = 0;
for (let round = 0; round < ROUNDS; round++) {
  for (let i = 1; i <= 1000; i++) meter.record(i);
  total = (total + meter.fib(15) + meter.count) % 1000003;
}
console.log(`count ${meter.count}`);
console.log(`total ${total}`);
