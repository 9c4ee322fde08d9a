// One method, written under Dog and then copied under Cat.
class Dog {
  speak() { return "woof"; }
}
class Cat {
  speak() { return "miaow"; }
}
class LoudDog extends Dog {
  speak() { return super.speak().toUpperCase(); }
}
class LoudCat extends Cat {}
LoudCat.prototype.speak = LoudDog.prototype.speak;

const dog = new LoudDog().speak();
const cat = new LoudCat().speak();
console.log(`under Dog: ${dog}, under Cat: ${cat}`);
console.log("answer:", dog === cat ? "above where the method was written" : "above the receiver");
