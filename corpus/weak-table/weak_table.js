// The value refers to its own key.
const table = new WeakMap();
function fill() {
  const key = {};
  table.set(key, [key]);
  return new WeakRef(key);
}

const watch = fill();
setTimeout(() => {
  gc();
  console.log("the key:", watch.deref());
  console.log("answer:", watch.deref() ? "yes" : "no");
}, 0);
