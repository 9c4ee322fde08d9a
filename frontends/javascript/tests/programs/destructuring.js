const { a = 1, b: { c, ...others } = { c: 2, d: 3, e: 4 }, ["f" + 1]: f = a + c } = {};
console.log(a, c, others, f);
let [x, , y = 10, ...zs] = "ab";
[x, y] = [y, x];
console.log(x, y, zs);
const target = {};
({ p: target.p, q: target["q"] = 5, ...target.rest } = { p: 1, r: 2, [Symbol.iterator]: 3 });
console.log(target);
const noisy = {
  [Symbol.iterator]: () => ({ next: () => ({ value: "v" }), return() { console.log("closed"); return {}; } }),
};
const [first] = noisy;
for (const item of noisy) break;
function draw({ size = "big", at: [left, top] = [0, 0] } = {}, scale = size.length, ...extra) {
  return [size, left, top, scale, extra, arguments.length];
}
console.log(first, draw(), draw({ at: [1, 2] }, undefined, 9), draw.length);
for (const [key, { n }] of new Map([["k", { n: 1 }]])) console.log(key, n);
const { named = () => {}, length } = "four";
console.log(named.name, length, { ...null, ...[7], ..."hi" }, Math.max(...[1, 2], 0, ...new Set([5])));
