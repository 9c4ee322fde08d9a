// There is one prototype each, so mixins are functions that add a link.
class Base {
  path() { return ["base"]; }
}
const Left = (Parent) => class extends Parent {
  path() { return ["left", ...super.path()]; }
};
const Right = (Parent) => class extends Parent {
  path() { return ["right", ...super.path()]; }
};
class Both extends Right(Left(Base)) {}

console.log("Left is applied first, then Right");
console.log("answer:", new Both().path().join(", then "));
