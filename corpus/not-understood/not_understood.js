// Call an unknown method on a plain object, then on a proxy.
const echo = new Proxy({}, {
  get: (target, name) => (...args) => `${name} with ${args}`,
});

let failure;
try {
  ({}).quack(2);
} catch (error) {
  failure = error.name;
}
const caught = echo.quack(2);
console.log("plain object:", failure);
console.log("proxy:", caught);
console.log("answer:", failure + (caught.startsWith("quack") ? ", unless a Proxy answers" : ""));
