// Wrap a method, remove an override, and hide an inherited method.
class Animal {
  speak() { return "hum"; }
  fly() { return "flaps"; }
}
class Dog extends Animal {
  speak() { return "woof"; }
}
const rex = new Dog();
const done = [];

const original = Dog.prototype.speak;
Dog.prototype.speak = function () { return `(${original.call(this)})`; };
console.log("wrapped:", rex.speak());
if (rex.speak() === "(woof)") done.push("wrapped");

delete Dog.prototype.speak;
console.log("override removed:", rex.speak());
if (rex.speak() === "hum") done.push("removed");

Dog.prototype.fly = undefined;
if (!rex.fly) done.push("fly" in rex ? "shadowed" : "hidden");
console.log("answer:", done.join(", "));
