// Mix a greeting into a class, then ask where the method lives.
const Greeting = {
  greet() { return `Hello, ${this.name}`; },
};
class Person {
  name = "Ada";
}

const person = new Person();
Object.assign(Person.prototype, Greeting);
console.log(person.greet());
console.log("Greeting is on the chain:", Greeting.isPrototypeOf(person));
const copied = Object.hasOwn(Person.prototype, "greet");
console.log("answer:", copied ? "copied onto the prototype" : "linked into the chain");
