const registry = new FinalizationRegistry((held) => console.log("cleaned", held));
const drop = (...names) => names.forEach((name) => registry.register({}, name));
drop("a", "b", "c");
const token = {};
["x", "y"].forEach((name) => registry.register({}, name, token));
gc();
console.log(registry.unregister(token), registry.unregister(token));
Promise.resolve().then(() => console.log("microtask"));
setTimeout(() => {
  drop("in a timer");
  gc();
  setImmediate(() => console.log("immediate"));
  setTimeout(() => (drop("last"), gc()), 500);
}, 500);
console.log("end of the script");
