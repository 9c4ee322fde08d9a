// A lexer, a parser and a tree-walking evaluator for a small language with closures.
const { Lexer } = require('./interpreter/lexer');
const { Parser } = require('./interpreter/parser');
const { Scope } = require('./interpreter/nodes');

const ROUNDS = 100;
const SOURCE = `
  let fib fn(n) { if n < 2 { n } { fib(n - 1) + fib(n - 2) } };
  let gcd fn(a, b) { if b = 0 { a } { gcd(b, a % b) } };
  let collatz fn(n) {
    let steps 0;
    while 1 < n { set n if n % 2 = 0 { n / 2 } { 3 * n + 1 }; set steps steps + 1 };
    steps
  };
  let counter fn(count) { fn(step) { set count count + step } };
  let total counter(0);
  let i 1;
  while i < 20 { total(collatz(i + round % 50) * (1 + gcd(i * 12, round))); set i i + 1 };
  total(fib(12))
`;

let nodes = 0;
let checksum = 0;
for (let round = 1; round <= ROUNDS; round++) {
  const program = new Parser(new Lexer(SOURCE)).sequence();
  const globals = new Scope(null);
  globals.define('round', round);
  nodes += program.size();
  checksum = (checksum * 31 + program.evaluate(globals)) % 1000003;
}
console.log(`nodes ${nodes}`);
console.log(`checksum ${checksum}`);
