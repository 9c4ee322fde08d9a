const symbol = Symbol("s");
const object = { b: 1, [symbol]: 1, 10: 1, a: 1, 2: 1, "-1": 1, "01": 1, 4294967294: 1, 4294967295: 1, 1.5: 1 };
console.log(Reflect.ownKeys(object));
delete object.b;
object.b = 2;
Object.defineProperty(object, "a", { enumerable: false });
console.log(Object.keys(object), Object.getOwnPropertyNames(object).length);
const child = Object.create(object, { own: { value: 1, enumerable: true }, b: { value: 1 } });
const seen = [];
for (const key in child) {
  seen.push(key);
  delete object["01"];
}
console.log(seen);
const many = {};
for (let i = 0; i < 500; i++) many[`key${i}`] = i;
for (let i = 0; i < 497; i++) delete many[`key${i}`];
many.key0 = "again";
console.log(many);
const squares = {};
for (let i = 400; i >= 0; i--) squares[i] = i * i;
for (let i = 3; i < 398; i++) delete squares[i];
Object.defineProperty(squares, 1, { enumerable: false });
squares[2]++;
console.log({ ...squares }, 0 in squares, 5 in squares, Object.getOwnPropertyDescriptor(Object.freeze(squares), 0));
console.log(Reflect.ownKeys(function sloppy() {}), Reflect.ownKeys(class { static a() {} }), Reflect.ownKeys("ab".split("")));
console.log(Object.getOwnPropertyNames(Object.prototype), Reflect.ownKeys(new String("ab")));
