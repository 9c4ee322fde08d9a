# A lexer, a parser and a tree-walking evaluator for a small language with closures.
require_relative "interpreter/parser"

ROUNDS = 100
SOURCE = <<~PROGRAM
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
PROGRAM

nodes = checksum = 0
1.upto(ROUNDS) do |round|
  program = Parser.new(Lexer.new(SOURCE)).sequence
  globals = Scope.new(nil)
  globals.define("round", round)
  nodes += program.size
  checksum = (checksum * 31 + program.evaluate(globals)) % 1_000_003
end
puts "nodes #{nodes}"
puts "checksum #{checksum}"
