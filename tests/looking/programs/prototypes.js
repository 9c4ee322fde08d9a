// Why can the old dog not sit, and why is the name not checked?
function Dog() {}
Dog.prototype.speak = function () { return "woof"; };
const old = new Dog();
Dog.prototype = { sit() { return "sits"; } };
console.log(old.sit, old.speak());

class Named {
  get name() { return this.checked; }
  set name(name) { this.checked = name.trim(); }
  greet() { return "hello"; }
}
class User extends Named {
  name = " mia ";
  greet() { return super.greet() + "!"; }
}
const user = new User();
const named = new Named();
named.name = user.name + user.greet();
const logged = new Proxy(user, { get: (target, key) => target[key] });
Object.setPrototypeOf(old, logged);
old["name"];
