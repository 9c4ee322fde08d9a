// Fields and constructors, in a parent and a child.
const steps = [];
class Animal {
  legs = steps.push("parent fields");
  constructor() {
    steps.push("parent body");
    console.log("the parent sees the child's field:", "trick" in this);
  }
}

class Dog extends Animal {
  trick = steps.push("child fields");
  constructor() {
    super();
    steps.push("child body");
  }
}

new Dog();
console.log("answer:", steps.join(", "));
