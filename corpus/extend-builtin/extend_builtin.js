// Add a method to Number, and call it on a literal.
const before = "double" in Object(21);

Number.prototype.double = function () {
  return this * 2;
};

console.log("there before:", before);
console.log("(21).double() is", (21).double());
console.log("answer:", !before && (21).double() === 42 ? "yes, through its prototype" : "no");
