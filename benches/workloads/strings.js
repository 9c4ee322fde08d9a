// Building, joining, splitting, slicing and scanning strings, and using them as keys.
const ROUNDS = 2500;
const SYLLABLES = ['ka', 'lo', 'mi', 'ren', 'tu', 'sha', 'vel', 'o'];

let seed = 1;
const counts = new Map();
let checksum = 0;
for (let round = 0; round < ROUNDS; round++) {
  const words = [];
  for (let i = 0; i < 100; i++) {
    seed = (seed * 75 + 74) % 65537;
    words.push(`${SYLLABLES[seed % 8]}${SYLLABLES[(seed >> 3) % 8]}${seed % 100}`);
  }
  const line = words.join(' ');
  for (const word of line.split(' ')) {
    const key = word.slice(0, 3).toUpperCase() + word[word.length - 1];
    counts.set(key, (counts.get(key) ?? 0) + 1);
    if (word.startsWith('ka')) checksum += word.length;
  }
  for (let i = 0; i < line.length; i++) checksum = (checksum * 31 + line.charCodeAt(i)) % 1000003;
}
console.log(`keys ${counts.size} ${counts.get('KAL0')}`);
console.log(`checksum ${checksum}`);
