// Redefine a method while an instance is alive.
class Dog {
  speak() { return "woof"; }
}
const rex = new Dog();
const before = rex.speak();

Dog.prototype.speak = function () { return "WOOF"; };
console.log(`before: ${before}, after: ${rex.speak()}`);
console.log("answer:", rex.speak() === before ? "no" : "yes, at the next call");
