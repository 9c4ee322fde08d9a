// Record what the parent hears, and when.
const heard = [];
class Animal {
  constructor() {
    heard.push(new.target.name);
  }
}

class Dog extends Animal {}
const atDefinition = heard.length;
console.log("after the definition:", heard);
new Dog();
console.log("after the first instance:", heard);
console.log("answer:", atDefinition > 0 ? "yes" : "not until an instance is made");
