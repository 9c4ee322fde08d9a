// Try to register each kind of value.
const registry = new FinalizationRegistry(() => {});
const values = { numbers: 42, strings: "rex", "registered symbols": Symbol.for("rex"), symbols: Symbol(), objects: {} };

const refused = [];
for (const [kind, value] of Object.entries(values)) {
  try {
    registry.register(value, kind);
    console.log(`${kind}: accepted`);
  } catch (error) {
    console.log(`${kind}: ${error.name}`);
    refused.push(kind);
  }
}
console.log("answer:", refused.join(", "));
