// Point a live object at another class's prototype.
class Tadpole {
  move() { return "swims"; }
}
class Frog {
  move() { return "hops"; }
}

const pet = new Tadpole();
console.log(`before: a ${pet.constructor.name} that ${pet.move()}`);
Object.setPrototypeOf(pet, Frog.prototype);
console.log(`after: a ${pet.constructor.name} that ${pet.move()}`);
console.log("answer:", pet instanceof Frog ? "yes, setPrototypeOf" : "no");
