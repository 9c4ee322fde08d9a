// Indexing and growing arrays, counting in a hash table, and sorting with a function.
const ROUNDS = 250;

function primesBelow(limit) {
  const composite = new Array(limit).fill(false);
  const primes = [];
  for (let n = 2; n < limit; n++) {
    if (composite[n]) continue;
    primes.push(n);
    for (let multiple = n * n; multiple < limit; multiple += n) composite[multiple] = true;
  }
  return primes;
}

let seed = 1;
let primes = 0;
let checksum = 0;
for (let round = 0; round < ROUNDS; round++) {
  primes += primesBelow(5000).length;
  const counts = new Map();
  for (let i = 0; i < 5000; i++) {
    seed = (seed * 75 + 74) % 65537;
    const key = seed % 500 * 13;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  for (const key of [...counts.keys()].sort((a, b) => b - a)) checksum = (checksum * 31 + counts.get(key)) % 1000003;
}
console.log(`primes ${primes}`);
console.log(`checksum ${checksum}`);
