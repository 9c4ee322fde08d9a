class Point { x = 1; #hidden = 2; static origin = 0; get length() { return 1; } }
class Point3 extends Point {}
class Stack extends Array {}
function Old() { this.kept = true; }
console.log(new Point(), Point, Point3, Point.prototype, Point3.prototype, new Old(), Old, Old.prototype);
console.log(Stack.of(1, 2), new Map([[{ k: 1 }, new Set([1, "a"])]]), new Map(), new WeakMap(), new WeakSet());
console.log(() => {}, async function load() {}, function* walk() {}, async function* both() {}, class {}, Math.max);
console.log(Object.create(null), Object.assign(Object.create(null), { a: 1 }), Object.create({ inherited: 1 }));
console.log(Object.create(Object.create(null)), Object.prototype, Object.setPrototypeOf(new Point(), null));
console.log({ get a() { return 1; }, set b(v) {}, get c() { return 1; }, set c(v) {} });
console.log(new Number(1), new String("ab"), new Boolean(false), Object(Symbol("s")), Object(2n));
console.log(/a+/gi, new Date(0), "abc".match(/(?<first>b)/), Object.assign(function f() {}, { cache: [] }));
console.log(Promise.resolve(4), new Promise(() => {}), new Proxy({ a: 1 }, {}), new WeakRef(Old.prototype));
console.log([1].values(), new Map([[1, 2]]).entries(), new Set([1]).values(), (function* () {})(), Math, JSON);
console.log((function () { return arguments; })(1, "b"), { [Symbol.toStringTag]: "Tagged" }, Old.bind(null));
console.log(new (class Tagged { get [Symbol.toStringTag]() { return "Other"; } })(), Array.prototype, Function.prototype);
console.log({ nested: new (class Money { [Symbol.for("nodejs.util.inspect.custom")]() { return "$5"; } })() });
console.log({ a: { b: { c: new Point(), d: [1], e: new Map([[1, 1]]), f: Object.create(null), g: [], h() {} } } });
