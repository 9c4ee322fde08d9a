// A class cannot be reopened to declare a field, so define it again.
let Pet = class {
  name = "Rex";
};
const rex = new Pet();

Pet = class {
  name = "Tom";
  age = 1;
};
console.log("old instance:", Object.keys(rex));
console.log("new instance:", Object.keys(new Pet()));
console.log("answer:", rex instanceof Pet ? "they follow the class" : "they keep the old class");
