// A prototype has accessors to lose, but the data is in each object.
class Pet {
  _age = 3;
  get age() {
    return this._age;
  }
}
const rex = new Pet();

delete Pet.prototype.age;
console.log("rex.age:", rex.age);
console.log("rex:", rex);
console.log("answer:", "_age" in rex ? "they keep the value" : "they lose it");
