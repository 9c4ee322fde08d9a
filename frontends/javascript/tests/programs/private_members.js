class Account {
  #balance = 0;
  static #count = 0;
  #check(amount) { if (amount < 0) throw new RangeError("negative"); }
  get #doubled() { return this.#balance * 2; }
  set #doubled(value) { this.#balance = value / 2; }
  get #readOnly() { return 1; }
  static #next() { return ++Account.#count; }
  id = Account.#next();
  deposit(amount) { this.#check(amount); this.#balance += amount; this.#doubled++; return this.#balance; }
  static is(value) { return #balance in value && #check in value; }
  static peek(value) { return value?.#balance; }
  static poke(value) { value.#balance = 1; }
  breakMethod() { this.#check = null; }
  breakGetter() { this.#readOnly = 2; }
}
const account = Object.freeze(new Account());
console.log(account.deposit(5), account, Account.is(account), Account.is({}), Account.peek(null), Reflect.ownKeys(account));
for (const attempt of [
  () => new Proxy(account, {}).deposit(1),
  () => Account.peek(Object.create(account)),
  () => Account.poke({}),
  () => account.breakMethod(),
  () => account.breakGetter(),
  () => Account.is(1),
]) {
  try { attempt(); } catch (error) { console.log(error.message); }
}
class Stamp extends function (object) { return object; } {
  #mark = "stamped";
  static read(object) { return object.#mark; }
}
const plain = {};
new Stamp(plain);
console.log(Stamp.read(plain), plain);
try { new Stamp(plain); } catch (error) { console.log(error.message); }
const make = () => class { #x; static has(o) { return #x in o; } };
console.log(make().has(new (make())()));
