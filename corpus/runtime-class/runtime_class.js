// Make a class whose method is named by data.
function classWith(name, sound) {
  return class {
    [name]() { return sound; }
  };
}

const Made = classWith("bark", "woof");
console.log("methods:", Object.getOwnPropertyNames(Made.prototype));
console.log("a new class each time:", Made !== classWith("bark", "woof"));
console.log("answer:", new Made().bark() === "woof" ? "yes, a class expression" : "no");
