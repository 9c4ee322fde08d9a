// Drop an object, and see when its callback runs.
let finalised = false;
const registry = new FinalizationRegistry(() => { finalised = true; });
function make() {
  registry.register({}, "first");
}

make();
gc();
const duringTurn = finalised;
setTimeout(() => {
  console.log(`straight after gc(): ${duringTurn}, in a later turn: ${finalised}`);
  console.log("answer:", duringTurn ? "in the collection" : finalised ? "in a turn after a collection" : "never");
}, 50);
