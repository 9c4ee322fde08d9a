const data = { n: [1.5, NaN, undefined, () => {}], s: 'q"\n\u2028\ud800', skip: undefined, d: new Date(0), m: new Map(), b: new Number(1) };
console.log(JSON.stringify(data));
console.log(JSON.stringify({ a: [1, { b: [] }], c: {} }, null, 2), JSON.stringify([1], null, "--"), JSON.stringify(undefined));
console.log(JSON.stringify({ a: 1, b: 2, c: { a: 3 } }, ["a", "c"]), JSON.stringify({ a: 1 }, (k, v) => (k ? v + 1 : v)));
console.log(JSON.stringify({ x: { toJSON: (key) => `key ${key}` } }));
console.log(JSON.parse('{"a":[1e2,-0,"\\u00e9\\n"],"__proto__":null,"1":true}'));
console.log(JSON.parse('{"a":1,"b":{"c":2}}', (key, value) => (key === "a" ? undefined : value)));
const cycle = { inner: { list: [] } };
cycle.inner.list.push(cycle);
for (const text of ["", "{a:1}", "[1,]", '{"a":1,}', "nope", '{"a" 1}', '"open', "1 2", "[1 2]", "01", '"\\x"', "undefined"]) {
  try { JSON.parse(text); } catch (error) { console.log(error.message); }
}
for (const value of [cycle, 1n]) {
  try { JSON.stringify(value); } catch (error) { console.log(error.message); }
}
const copy = structuredClone({ cycle, set: new Set([1]), point: new (class Point { x = 1; })(), when: new Date(5) });
console.log(copy.cycle.inner.list[0] === copy.cycle, copy.set, copy.point, copy.when);
