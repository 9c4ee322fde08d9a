// Give the callback a weak reference, the most that it can safely hold.
let saved = "the callback never ran";
const registry = new FinalizationRegistry((ref) => { saved = ref.deref(); });

function make() {
  const phoenix = {};
  registry.register(phoenix, new WeakRef(phoenix));
}

make();
setTimeout(gc, 0);
setTimeout(() => setTimeout(() => {
  console.log("the callback found:", saved);
  console.log("answer:", saved === undefined ? "no, it is already gone" : "yes");
}, 50), 0);
