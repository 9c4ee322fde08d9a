// Collect in the turn that made the reference, and again in the next.
const ref = new WeakRef({});
gc();
const sameTurn = ref.deref() === undefined;

setTimeout(() => {
  gc();
  const nextTurn = ref.deref() === undefined;
  console.log(`cleared in the same turn: ${sameTurn}, in the next: ${nextTurn}`);
  console.log("answer:", sameTurn ? "at the next collection" : nextTurn ? "at a collection in a later turn" : "never");
}, 0);
