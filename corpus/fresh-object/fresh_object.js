// A class has methods. Does a new instance have anything of its own?
class Box {
  resize(width) {
    this.width = width;
  }
}

const box = new Box();
const atBirth = Object.keys(box);
console.log("at birth:", atBirth);
box.resize(3);
console.log("after one assignment:", Object.keys(box));
console.log("answer:", atBirth.length === 0 ? "no properties" : atBirth.join(", "));
