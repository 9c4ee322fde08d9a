function Dog() {}
Dog.prototype = { sit() {} };
new Dog().sit();
class Named {
  set name(name) { this.checked = name; }
  click() {}
}
class User extends Named {
  click = this.click.bind(this);
  constructor() { super(); this.name = "mia"; }
}
new User();
const registry = new FinalizationRegistry(() => {});
registry.register({}, "socket");
setTimeout(() => gc(), 0);
