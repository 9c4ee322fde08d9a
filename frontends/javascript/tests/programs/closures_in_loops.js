const byLet = [];
const byVar = [];
for (let i = 0; i < 3; i++) byLet.push(() => i);
for (var j = 0; j < 3; j++) byVar.push(() => j);
console.log(byLet.map((f) => f()), byVar.map((f) => f()));
const later = [];
outer: for (const a of [1, 2, 3]) {
  for (const key in { x: 1, y: 2 }) {
    const both = a + key;
    later.push(() => both + a);
    if (a === 1) continue outer;
    if (a === 3) break outer;
  }
}
console.log(later.map((f) => f()));
for (let i = 0, step = () => i++; i < 2; i++) console.log(i, step());
let n = 0;
while (n < 2) {
  let fresh;
  console.log(fresh);
  fresh = n++;
}
let x = 1;
console.log(x + (x = 5) + x++ + x, x);
x += x *= 2;
console.log(x, [x, x++, x], ((a, b) => [a, b])(x, (x = 0)));
