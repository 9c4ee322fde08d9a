const depth = (n) => (n ? 1 + depth(n - 1) : 0);
console.log(depth(9000));
const runaways = {
  call() { runaways.call(); },
  getter() { ({ get x() { return this.x; } }).x; },
  coercion() { `${{ toString() { return `${this}`; } }}`; },
  proxy() { const p = new Proxy({}, { get: (_, key) => p[key] }); p.x; },
  construct() { new (class A { constructor() { new A(); } })(); },
  generator() { [...(function* g() { yield* g(); })()]; },
  callback() { [1].forEach(runaways.callback); },
  json() { JSON.stringify({ get a() { return this.toJSON ?? { __proto__: null, get a() { return runaways.json(); } }; } }); },
};
for (const [name, run] of Object.entries(runaways)) {
  try { run(); } catch (error) { console.log(name, error.name, error.message); }
}
