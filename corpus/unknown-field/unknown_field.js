// Misspell a property, and read it.
class Pet {
  constructor(name) {
    this.name = name;
  }
}

const rex = new Pet("Rex");
const value = rex.nmae;
console.log("rex.nmae reads as", value);
console.log("reading created it:", "nmae" in rex);
console.log("answer:", value);
