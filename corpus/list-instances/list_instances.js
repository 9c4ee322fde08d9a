// A class can keep a register, but an instance need not pass through it.
class Ticket {
  static register = [];
  constructor() {
    Ticket.register.push(new WeakRef(this));
  }
}

const tickets = [new Ticket(), new Ticket(), Object.create(Ticket.prototype)];
const made = tickets.filter((ticket) => ticket instanceof Ticket).length;
const found = Ticket.register.filter((ref) => ref.deref()).length;
console.log(`made ${made}, one without the constructor; found ${found}`);
console.log("answer:", found === made ? "yes" : "only those it registers");
