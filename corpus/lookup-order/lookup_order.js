// Each definition adds its name and passes the call on.
class Animal {
  path() { return ["parent prototype"]; }
}
class Dog extends Animal {
  path() { return ["prototype", ...super.path()]; }
}

const rex = new Dog();
rex.path = function () { return ["object", ...Dog.prototype.path.call(this)]; };
console.log("own properties:", Object.keys(rex));
console.log("answer:", rex.path().join(", "));
