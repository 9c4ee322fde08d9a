class Shape {
  get label() { return `shape ${this.id}`; }
  set label(text) { this.id = text; }
  area() { return 0; }
  static make() { return new this(); }
}
class Square extends Shape {
  id = 1;
  get label() { return `square, a ${super.label}`; }
  rename(text) { super.label = text; super.extra = "own"; return this; }
  area() { return (() => super.area() + super["area"]() + 4)(); }
  missing() { return super.nothing; }
  static make() { return super.make().rename("made"); }
}
const square = Square.make();
for (let i = 0; i < 2; i++) console.log(square.label, square.area(), square.missing(), square);
Shape.prototype.area = () => 10;
Object.defineProperty(Shape.prototype, "nothing", { get() { return this.id; } });
console.log(square.area(), square.missing());
Object.setPrototypeOf(Square.prototype, new Proxy({}, { get: (_, key, receiver) => receiver === square }));
console.log(square.missing());
Object.setPrototypeOf(Square.prototype, null);
try { square.missing(); } catch (error) { console.log(error.message); }
