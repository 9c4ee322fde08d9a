// Call sites that see two classes, and six.
const ROUNDS = 2400;

class Shape {
  constructor(size) { this.size = size; }
  corners() { return 4; }
  weight() { return this.area() + this.corners(); }
}

class Square extends Shape {
  area() { return this.size * this.size; }
}

class Oblong extends Shape {
  area() { return this.size * (this.size + 3); }
}

class Triangle extends Shape {
  area() { return Math.floor(this.size * this.size / 2); }
  corners() { return 3; }
}

class Disc extends Shape {
  area() { return Math.floor(this.size * this.size * 22 / 7); }
  corners() { return 0; }
}

class Ring extends Disc {
  area() { return super.area() - this.size; }
}

class Frame extends Square {
  weight() { return super.weight() + 8; }
}

const kinds = [Square, Oblong, Triangle, Disc, Ring, Frame];
const mixed = Array.from({ length: 600 }, (_, i) => new kinds[(i + Math.floor(i / 7)) % 6](i % 19 + 1));
const pairs = Array.from({ length: 600 }, (_, i) => new kinds[i % 2](i % 23 + 1));
let weight = 0;
let area = 0;
for (let round = 0; round < ROUNDS; round++) {
  for (const shape of mixed) weight = (weight + shape.weight()) % 1000003;
  for (const shape of pairs) area = (area + shape.area()) % 1000003;
}
console.log(`weight ${weight}`);
console.log(`area ${area}`);
