// Why does the collector free none of these?
const notes = new WeakMap();
const users = [{ name: "mia" }];
notes.set(users[0], { visits: 3 });
const recent = new WeakRef({ page: "index" });
const registry = new FinalizationRegistry((held) => console.log(held));
function open() {
  const socket = { port: 80 };
  registry.register(socket, { socket });
}
function counter() {
  const table = new Array(1000).fill(0);
  const peek = () => table.length;
  let count = peek();
  return () => ++count;
}
const next = counter();
open();
gc();
registry.register({ temporary: true }, "gone");
setTimeout(() => gc(), 0);
