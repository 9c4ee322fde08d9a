// Making and calling closures, captured variables, and the collection methods that take functions.
const ROUNDS = 4000;

function accumulator() {
  let sum = 0;
  return (amount) => (sum += amount);
}

const adder = (amount) => (x) => x + amount;
const compose = (first, second) => (x) => second(first(x));

const numbers = Array.from({ length: 100 }, (_, i) => i + 1);
let called = 0;
let folded = 0;
for (let round = 1; round <= ROUNDS; round++) {
  const add = accumulator();
  numbers.forEach((n) => add(compose(adder(n), adder(round))(1)));
  called = (called + add(0)) % 1000003;
  const sum = numbers.map((n) => n * 3 + round).filter((n) => n % 2 === 0).reduce((a, b) => a + b, 0);
  const found = numbers.find((n) => n * n > round % 5000);
  folded = (folded + sum + found) % 1000003;
}
console.log(`called ${called}`);
console.log(`folded ${folded}`);
