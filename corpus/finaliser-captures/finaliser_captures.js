// One callback's held value refers to the object that it is waiting for.
const ran = [];
const registry = new FinalizationRegistry((held) => ran.push(held.kind));

function make() {
  const careful = {}, careless = {};
  registry.register(careful, { kind: "careful" });
  registry.register(careless, { kind: "careless", object: careless });
}

make();
gc();
setTimeout(() => {
  console.log("callbacks that ran:", ran);
  console.log("answer:", ran.includes("careless") ? "it still runs" : "the object is never collected");
}, 50);
