// Change a mixin after its methods have been assigned to a prototype.
const Greeting = {
  greet() { return "Hello"; },
};
class Person {}
Object.assign(Person.prototype, Greeting);
const person = new Person();
const before = person.greet();

Greeting.greet = () => "Good morning";
console.log(`before: ${before}, after: ${person.greet()}`);
console.log("answer:", person.greet() === before ? "no, it was copied" : "yes, at once");
