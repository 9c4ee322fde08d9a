const turn = () => new Promise((resolve) => setTimeout(resolve, 0));
const table = new WeakMap();
let root = {};
const refs = {};
function build() {
  const middle = {}, end = {}, selfish = {};
  table.set(root, middle).set(middle, end).set(selfish, { selfish });
  Object.assign(refs, { end: new WeakRef(end), selfish: new WeakRef(selfish) });
}
function share() {
  const captured = {}, ignored = {};
  Object.assign(refs, { captured: new WeakRef(captured), ignored: new WeakRef(ignored) });
  (() => captured)();
  return () => "mentions neither";
}
async function report() {
  await turn();
  gc();
  console.log(Object.keys(refs).filter((name) => refs[name].deref()));
}
(async () => {
  build();
  globalThis.closure = share();
  await report();
  root = null;
  await report();
  globalThis.closure = null;
  await report();
  const symbol = Symbol("weak");
  console.log(new WeakSet([symbol]).has(symbol), table.delete({}), table.get(1));
})();
