// Give one of two pets a property that its class never mentions.
class Pet {
  constructor(name) {
    this.name = name;
  }
}

const rex = new Pet("Rex");
const tom = new Pet("Tom");
rex.trick = "sit";
console.log(rex, tom);
console.log("answer:", "trick" in rex && !("trick" in tom) ? "yes, that object alone" : "no");
