// Put a proxy round an object, then read the field both ways.
class Account {
  balance = 10;
  doubled() { return this.balance * 2; }
}

let seen = 0;
const account = new Proxy(new Account(), {
  get(target, key) {
    if (key === "balance") seen += 1;
    return target[key];
  },
});

account.balance;
const outside = seen;
account.doubled();
const inside = seen - outside;
console.log(`reads seen: ${outside} from outside, ${inside} from inside`);
console.log("answer:", inside > 0 ? "yes, with a Proxy" : outside > 0 ? "only from outside" : "no");
