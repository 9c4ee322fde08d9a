const key = {};
const map = new Map([[key, "object"], ["1", "string"], [1, "number"], [1n, "big"], [NaN, "nan"]]);
console.log(map.get(key), map.get({}), map.get(1), map.get(BigInt(1)), map.get(0 / 0), map.get("" + 1), map.size);
const queue = new Set([1]);
for (const n of queue) {
  queue.delete(n);
  if (n < 100) queue.add(n + 1);
  else console.log("reached", n, queue.size);
}
const iterator = map.keys();
iterator.next();
map.clear();
map.set("after", 1);
console.log([...iterator], iterator.next(), Object.fromEntries(map), Map.groupBy([1, 2, 3], (n) => n > 1));
const a = new Set([1, 2, 3]), b = new Set([3, 4]);
console.log(a.union(b), a.intersection(b), a.difference(b), a.symmetricDifference(b), a.isSupersetOf(new Set([1])));
class Defaults extends Map {
  get(name) { return this.has(name) ? super.get(name) : this.set(name, []).get(name); }
}
const groups = new Defaults();
groups.get("x").push(1);
groups.forEach((value, name, whole) => console.log(value, name, whole));
