function local() {
  let x = 1;
  eval("x++; var made = x * 10; function helper() { return made; }");
  return [x, made, helper(), delete made, typeof made];
}
function contained() { "use strict"; eval("var inside = 1"); return typeof inside; }
console.log(local(), contained(), eval("1; if (true) { 2; }"), eval("3; var v;"), eval({ not: "text" }));
(0, eval)("var leaked = 'global'; let kept = 1;");
console.log(globalThis.leaked, typeof kept, (0, eval)("typeof local"), (0, eval)("this") === globalThis);
const add = new Function("a", "b = 2", "return a + b");
console.log(add(1), add.name, `${add}`);
class Secret { #value = 7; read() { return eval("this.#value + super.toString().length"); } }
console.log(new Secret().read());
const scope = { a: 1, who() { return this === scope; }, hidden: 1, [Symbol.unscopables]: { hidden: true } };
var a = "outer", hidden = "outer";
with (scope) { a = 2; var b = a; console.log(who(), hidden, (() => a)()); }
console.log(scope.a, a, b);
console.log(typeof inBlock);
{ function inBlock() {} }
console.log(typeof inBlock);
try { eval("let a; let a;"); } catch (error) { console.log(error.name, error.message); }
implicit = 1;
console.log(Object.getOwnPropertyDescriptor(globalThis, "implicit"), delete implicit);
