// Build a method's name from strings, and call it.
class Dog {
  rollOver() {
    return "rolls over";
  }
}

const rex = new Dog();
const name = ["roll", "Over"].join("");
console.log(`${name}: ${rex[name]()}`);
console.log("answer:", rex[name]() === rex.rollOver() ? "yes, object[name]()" : "no");
