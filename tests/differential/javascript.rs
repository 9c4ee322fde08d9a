use crate::template::Grammar;

pub const GRAMMAR: Grammar = Grammar {
    language: "javascript",
    command: "node",
    frame: r#"
(function () {
  function t(n, step) {
    try { console.log(n, step()); } catch (e) { console.log(n, e.name, e.message); }
  }
  const s = Symbol("s");
  function F() { this.x = 1; }
  class A { #secret = 1; static has(o) { return #secret in o; } x() { return "A"; } }
  class B extends A { y = 2; x() { return ["B", super.x]; } static z = 3; }
  let a = new F(), b = new B(), c = {}, d = [1, 2];
  const get = (o) => o.x, set = (o, v) => { o.x = v; }, strictSet = (o, v) => { "use strict"; o.y = v; };
«steps»
  console.log("----");
})();
"#,
    rules: &[
        ("step", &["t(«n», () => { «mode»«change»; });", "t(«n», () => «question»);"]),
        ("mode", &["", "'use strict'; "]),
        ("variable", &["a", "b", "c", "d"]),
        ("constructor", &["F", "A", "B"]),
        ("object", &["«variable»", "«variable»", "«variable»", "«constructor».prototype", "«constructor»"]),
        ("name", &["x", "x", "y", "z"]),
        ("key", &["'«name»'", "'«name»'", "0", "3", "s"]),
        ("flag", &["true", "false"]),
        ("attributes", &["", "enumerable: «flag»", "configurable: «flag»", "enumerable: «flag», configurable: true"]),
        (
            "descriptor",
            &[
                "{ value: «n», writable: «flag», «attributes» }",
                "{ get() { return «n»; }, «attributes» }",
                "{ get() { return «n»; }, set(v) { console.log('set', «n», v); }, «attributes» }",
                "{ «attributes» }",
            ],
        ),
        (
            "made",
            &[
                "new «constructor»()",
                "Object.create(«object»)",
                "{ ...«object» }",
                "{ __proto__: «object», get «name»() { return [«n», super.«name»]; } }",
                "Object.assign({}, «object»)",
                "Reflect.construct(«constructor», [], «constructor»)",
                "[«n», , «n»]",
            ],
        ),
        (
            "change",
            &[
                "«object».«name» = «n»",
                "«object»[«key»] = «n»",
                "set(«object», «n»)",
                "strictSet(«object», «n»)",
                "delete «object»[«key»]",
                "Object.defineProperty(«object», «key», «descriptor»)",
                "Object.setPrototypeOf(«variable», «object»)",
                "«variable».__proto__ = «object»",
                "Object.«lock»(«object»)",
                "«variable» = «made»",
                "«variable» = «made»",
                "F.prototype = «made»",
                "console.log(Reflect.set(«object», «key», «n», «object»))",
            ],
        ),
        ("lock", &["freeze", "seal", "preventExtensions"]),
        (
            "question",
            &[
                "«object».«name»",
                "«object»[«key»]",
                "[a, b, c, d].map(get)",
                "«key» in «object»",
                "Reflect.ownKeys(«object»)",
                "{ const keys = []; for (const key in «object») keys.push(key); return keys; }",
                "Object.getOwnPropertyDescriptor(«object», «key»)",
                "«object» instanceof «constructor»",
                "A.has(«object»)",
                "[Object.isFrozen(«object»), Object.isSealed(«object»)]",
                "JSON.stringify(«variable»)",
                "new Proxy(«object», { get: (...args) => [«n», Reflect.get(...args)] }).«name»",
                "«variable»",
            ],
        ),
    ],
};
