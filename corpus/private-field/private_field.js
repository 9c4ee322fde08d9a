// Read #pin from its class, from outside, and by reflection.
class Account {
  #pin = 1234;
  pinOf(other) {
    return other.#pin;
  }
}

const account = new Account();
const readers = [
  ["code in the class", new Account().pinOf(account)],
  ["callers", account["#pin"]],
  ["reflection", Reflect.ownKeys(account).map((key) => account[key])[0]],
];
for (const [who, pin] of readers) console.log(`${who}: ${pin}`);
const allowed = readers.filter(([, pin]) => pin === 1234).map(([who]) => who);
console.log("answer:", allowed.join(" and "));
