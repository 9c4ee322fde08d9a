// Take a method off its object, and call it later.
class Dog {
  name = "Rex";
  me() { return this; }
}

const rex = new Dog();
const detached = rex.me;
console.log("detached:", detached());
console.log("bound:", detached.bind(rex)());
console.log("answer:", detached() === rex ? "still that object" : `${detached()}, unless bound`);
