// There is no global hook, but a proxy sees what is done to one object.
const events = [];
const watch = (target) => new Proxy(target, {
  get(object, key) { events.push(`get ${key}`); return object[key]; },
  construct(parent, args, child) { events.push("construct"); return Reflect.construct(parent, args, child); },
});

class Instrument {}
class Bell extends watch(Instrument) {
  ring() { return "ding"; }
}
const atDefinition = events.length;
console.log("the bell says", watch(new Bell()).ring());
console.log("events while defining:", atDefinition);
console.log("answer: through proxies:", [...new Set(events)].join(", "));
