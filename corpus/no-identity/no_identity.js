// Make each value twice, and ask whether the two can be told apart.
const makers = {
  numbers: () => Number("1.5"),
  bigints: () => BigInt("9".repeat(30)),
  strings: () => String(42),
  symbols: () => Symbol("rex"),
  arrays: () => [],
};

const same = (kind) => Object.is(makers[kind](), makers[kind]());
const kinds = Object.keys(makers);
for (const kind of kinds) console.log(`${kind}: ${same(kind) ? "one value" : "distinct"}`);
console.log("answer:", kinds.filter(same).join(", "));
