// A robot quacks, but does not descend from Duck.
class Duck {
  quack() { return "quack"; }
}
class Robot {
  quack() { return "beep"; }
}

const robot = new Robot() instanceof Duck;
const hollow = Object.create(Duck.prototype) instanceof Duck;
console.log("a robot is a Duck:", robot);
console.log("an object that Duck never constructed is a Duck:", hollow);
console.log("answer:", robot ? "its methods" : hollow ? "its prototype chain" : "its constructor");
