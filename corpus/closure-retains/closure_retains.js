// The kept closure mentions one variable. A sibling, thrown away, mentions another.
const watch = {};
function make() {
  const used = {}, siblings = {}, unmentioned = {};
  watch.used = new WeakRef(used);
  watch.siblings = new WeakRef(siblings);
  watch.unmentioned = new WeakRef(unmentioned);
  const discarded = () => siblings;
  return () => used;
}

globalThis.kept = make();
setTimeout(() => {
  gc();
  const alive = Object.keys(watch).filter((name) => watch[name].deref());
  console.log("alive:", alive);
  const shared = alive.includes("siblings") ? "what any closure in its scope mentions" : "only what it mentions";
  console.log("answer:", alive.includes("unmentioned") ? "every variable in scope" : shared);
}, 0);
