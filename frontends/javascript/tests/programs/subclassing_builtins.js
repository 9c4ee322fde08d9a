class Stack extends Array {
  get top() { return this.at(-1); }
}
class Plain extends Array {
  static get [Symbol.species]() { return Array; }
}
const stack = Stack.from([1, 2, 3]);
stack[5] = 6;
console.log(stack.top, stack.length, stack.filter((n) => n > 1), new Plain(1, 2).map((n) => n), stack.slice(0, 1));
class Callable extends Function {
  constructor() { super("return 42"); }
}
class Text extends String {
  shout() { return this.toUpperCase(); }
}
class Nothing extends null {
  constructor() { return Object.create(Nothing.prototype); }
}
console.log(new Callable()(), new Callable() instanceof Callable, new Text("hi").shout(), new Text("hi"), "toString" in new Nothing());
function OldList() { Array.call(this); }
OldList.prototype = Object.create(Array.prototype);
const old = new OldList();
old[0] = "x";
console.log(old.length, Array.isArray(old), old instanceof Array, old);
class Even { static [Symbol.hasInstance](n) { return n % 2 === 0; } }
class Abstract { constructor() { if (new.target === Abstract) throw new TypeError("abstract"); } }
console.log(2 instanceof Even, new (class Concrete extends Abstract {})());
