// Teach one dog a trick.
class Dog {}

const rex = new Dog();
const tom = new Dog();
rex.trick = () => "rolls over";

console.log(`rex ${rex.trick()}; tom can: ${"trick" in tom}`);
console.log("rex is still a", rex.constructor.name);
console.log("answer:", Object.hasOwn(rex, "trick") ? "yes, as an own property" : "no");
