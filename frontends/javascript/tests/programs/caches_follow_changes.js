const base = { greet() { return "base"; }, shared: 1 };
const middle = Object.create(base);
const leaf = Object.create(middle);
const probe = () => { try { return `${leaf.greet()} ${leaf.shared} ${leaf.absent}`; } catch (e) { return e.message; } };
const changes = [
  () => (base.greet = () => "replaced"),
  () => (base.shared = 2),
  () => (middle.greet = () => "shadowed"),
  () => (Object.prototype.absent = "present"),
  () => delete Object.prototype.absent,
  () => Object.defineProperty(middle, "shared", { get: () => "getter", configurable: true }),
  () => delete middle.greet,
  () => Object.setPrototypeOf(middle, { greet: () => "new parent" }),
  () => Object.setPrototypeOf(middle, new Proxy({}, { get: (_, key) => () => key })),
  () => Object.setPrototypeOf(leaf, null),
];
for (const change of changes) {
  for (let i = 0; i < 5; i++) probe();
  change();
  console.log(probe());
}
function Box(value) { this.value = value; }
for (let i = 0; i < 5; i++) new Box(i);
Object.defineProperty(Box.prototype, "value", { set(value) { console.log("setter", value); } });
console.log(new Box(9));
Box.prototype = { fresh: true };
console.log(new Box(1).fresh);
const write = (object) => { object.n = 5; return object.n; };
const counter = { n: 0 };
console.log(write(counter), write(counter), write(Object.freeze({ n: 0 })));
const holey = [0, , 2];
const read = () => holey[1];
console.log(read(), ((Array.prototype[1] = "inherited"), read()), holey.slice().hasOwnProperty(1), [...holey]);
Array.prototype.length = 0;
Array.prototype[Symbol.iterator] = function* () { yield "patched"; };
console.log([...[1, 2]]);
