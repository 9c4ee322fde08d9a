function sloppy() { return typeof this === "object" && this !== globalThis ? "boxed" : this === globalThis; }
function strict() { "use strict"; return this; }
console.log(sloppy(), sloppy.call(1), strict(), strict.call(1), this === module.exports, this);
const object = { name: "object", method() { return this?.name; }, arrow() { return (() => this.name)(); } };
const { method } = object;
console.log(object.method(), (object.method)(), (0, object.method)(), method(), object?.method(), object["arrow"]());
function Pair(a, b) { this.pair = [a, b]; this.direct = new.target === Pair; }
const Bound = Pair.bind({ ignored: true }, 1);
console.log(new Bound(2), Bound.name, Bound.length, new Bound() instanceof Bound, Bound.prototype);
console.log(Reflect.construct(Pair, [1, 2], Array) instanceof Array, strict.bind(1).bind(2)(), strict.apply("s", { length: 0 }));
console.log(Function.prototype.call.call(strict, 7), Function.prototype.call.bind(Array.prototype.slice)("abc", 1));
Object.defineProperty(Number.prototype, "kind", { get() { "use strict"; return typeof this; } });
console.log((1).kind, [1].map(strict, "given"), `${Pair}`, `${Bound}`, `${Math.max}`);
