// Short-lived trees and pairs, made while a large tree stays alive.
const ROUNDS = 400;

class Tree {
  static build(depth) {
    return depth === 0 ? new Tree(null, null) : new Tree(Tree.build(depth - 1), Tree.build(depth - 1));
  }
  constructor(left, right) {
    this.left = left;
    this.right = right;
  }
  count() { return this.left ? 1 + this.left.count() + this.right.count() : 1; }
}

class Pair {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) { return new Pair((this.x + other.x) % 1009, (this.y + other.y) % 1013); }
}

const kept = Tree.build(16);
let nodes = 0;
let position = new Pair(0, 0);
for (let round = 1; round <= ROUNDS; round++) {
  nodes += Tree.build(11).count();
  for (let i = 1; i <= 1000; i++) position = position.plus(new Pair(i, round));
}
console.log(`nodes ${nodes + kept.count()}`);
console.log(`position ${position.x} ${position.y}`);
