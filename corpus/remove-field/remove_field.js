// Deleting an own property uncovers whatever the prototype has.
class Pet {}
Pet.prototype.sound = "silence";

const rex = new Pet();
rex.sound = "woof";
console.log("before:", Object.keys(rex), rex.sound);
delete rex.sound;
console.log("after:", Object.keys(rex), rex.sound);
console.log("answer:", Object.hasOwn(rex, "sound") ? "no" : "yes, delete");
