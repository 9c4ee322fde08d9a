const log = [];
const handler = new Proxy({}, {
  get: (_, trap) => (...args) => {
    log.push(typeof args[1] === "string" ? `${trap}(${args[1]})` : trap);
    return Reflect[trap](...args);
  },
});
const show = (label, action) => { action(); console.log(label, log.splice(0).join(" ")); };
const object = new Proxy({ a: 1 }, handler);
const list = new Proxy([2, 1], handler);
const callable = new Proxy(function () {}, handler);
show("assign", () => (object.b = 2));
show("spread", () => ({ ...object }));
show("for-in", () => { for (const key in object); });
show("json", () => JSON.stringify(list));
show("push", () => list.push(3));
show("sort", () => list.sort());
show("instanceof", () => object instanceof callable);
show("new", () => new callable());
show("call", () => callable.call(null));
show("with", () => { with (object) a; });
show("freeze", () => Object.freeze(object));
console.log(Array.isArray(list), typeof callable, Object.prototype.toString.call(list));
const { proxy, revoke } = Proxy.revocable({}, {});
revoke();
for (const attempt of [
  () => proxy.x,
  () => new Proxy(Object.freeze({ a: 1 }), { get: () => 2 }).a,
  () => Object.keys(new Proxy(Object.freeze({ a: 1 }), { ownKeys: () => [] })),
  () => { "use strict"; new Proxy({}, { set: () => false }).x = 1; },
  () => { "use strict"; delete new Proxy({}, { deleteProperty: () => false }).x; },
  () => new (new Proxy(class {}, { construct: () => 1 }))(),
  () => new Proxy(1, {}),
]) {
  try { attempt(); } catch (error) { console.log(error.message); }
}
