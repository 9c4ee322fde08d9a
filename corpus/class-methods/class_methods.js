// Call the parent's factory on the subclass.
class Animal {
  static create() { return new this(); }
}

class Dog extends Animal {}

const made = Dog.create();
console.log("Dog.create() makes a", made.constructor.name);
console.log("Dog's prototype is", Object.getPrototypeOf(Dog).name);
console.log("answer:", made instanceof Dog ? "yes, and this is the subclass" : "no");
