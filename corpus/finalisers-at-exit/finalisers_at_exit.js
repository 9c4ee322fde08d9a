// The object is still reachable when the program ends.
let ran = false;
const registry = new FinalizationRegistry(() => {
  ran = true;
  console.log("answer: yes");
});

globalThis.kept = {};
registry.register(globalThis.kept, "kept");
setTimeout(() => {
  console.log("the last turn of the program");
  console.log("answer:", ran ? "it ran early" : "no");
}, 0);
