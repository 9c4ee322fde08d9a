function* conversation() {
  try {
    const answer = yield "question";
    yield* inner(answer);
  } catch (error) {
    yield `caught ${error}`;
  } finally {
    yield "cleanup";
  }
}
function* inner(value) {
  try { yield value * 2; } finally { console.log("inner done"); }
}
for (const finish of ["next", "throw", "return"]) {
  const talk = conversation();
  console.log(talk.next(), talk.next(21), talk[finish]("x"), talk.next(), talk.next());
}
const tree = { value: 1, children: [{ value: 2, children: [{ value: 3, children: [] }] }, { value: 4, children: [] }] };
function* walk(node) {
  yield node.value;
  for (const child of node.children) yield* walk(child);
}
console.log([...walk(tree)], Object.getPrototypeOf(walk(tree)) === walk.prototype, `${walk(tree)}`);
function* naturals() {
  for (let n = 0; ; n++) yield n;
}
console.log(naturals().filter((n) => n % 2).map((n) => n * n).drop(1).take(3).flatMap((n) => [n, -n]).toArray());
function* spread(first, ...rest) { yield [first, rest, arguments.length]; }
console.log(...spread(1, 2, 3));
(async (...values) => console.log(values))(1, 2);
const running = (function* () { running.next(); })();
try { running.next(); } catch (error) { console.log(error.message, running.next()); }
