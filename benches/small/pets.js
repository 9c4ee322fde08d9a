// A typical short program: a few classes, a collection and some output.
class Pet {
  constructor(name, age) {
    this.name = name;
    this.age = age;
  }
  greet(person) {
    return `${this.name} greets ${person}`;
  }
  toString() {
    return `${this.name} (${this.age}) says ${this.sound()}`;
  }
}

class Dog extends Pet {
  sound() { return 'woof'; }
  greet(person) {
    return `${super.greet(person)} and wags`;
  }
}

class Cat extends Pet {
  sound() { return 'miaow'; }
}

class Shelter {
  pets = [];

  admit(pet) { this.pets.push(pet); }
  get totalAge() {
    return this.pets.reduce((sum, pet) => sum + pet.age, 0);
  }
}

const shelter = new Shelter();
const rex = new Dog('Rex', 3);
[rex, new Cat('Tom', 7), new Dog('Fido', 1)].forEach((pet) => shelter.admit(pet));
for (const pet of [...shelter.pets].sort((a, b) => a.age - b.age)) console.log(String(pet));
console.log(rex.greet('Ann'));
console.log(`total age ${shelter.totalAge}`);
