setTimeout(() => console.log("timeout 40"), 40);
setTimeout((word) => {
  console.log("timeout", word);
  setImmediate(() => console.log("immediate"));
  Promise.resolve().then(() => console.log("microtask in timeout"));
  process.nextTick(() => console.log("tick in timeout"));
}, 20, "20");
clearTimeout(setTimeout(() => console.log("never"), 1));
let ticks = 0;
const interval = setInterval(() => ++ticks === 2 && (clearInterval(interval), console.log("interval done")), 50);
setTimeout(() => console.log("never either"), 5000).unref();
queueMicrotask(() => console.log("microtask"));
process.nextTick(() => console.log("tick"));
async function inner() { console.log("inner"); return Promise.resolve("late"); }
(async () => { console.log(await inner()); })();
(async () => { await null; console.log("await 1"); await { then: (resolve) => resolve() }; console.log("await 2"); })();
Promise.resolve().then(() => console.log("a")).then(() => console.log("b")).then(() => console.log("c")).then(() => console.log("d"));
process.on("exit", (code) => console.log("exit", code));
console.log("sync");
