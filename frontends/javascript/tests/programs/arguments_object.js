function aliased(a, b) {
  arguments[0] = "changed";
  b = "assigned";
  return [a, arguments[1], arguments.length];
}
function separate(a) { "use strict"; arguments[0] = 2; return a; }
function withDefault(a = 0) { a = 2; return arguments[0]; }
function unlinked(a) { delete arguments[0]; arguments[0] = 5; return a; }
function self() { return arguments.callee === self; }
function outer() { return (() => [...arguments])(9); }
function callerOf() { return callerOf.caller; }
console.log((function asker() { return callerOf(); })(), callerOf.caller);
console.log(aliased(1, 2), aliased(1), separate(1), withDefault(1), unlinked(1), self(), outer(1, 2));
console.log((function () { return [Array.isArray(arguments), `${arguments}`, [].slice.call(arguments, 1)]; })(1, 2, 3));
console.log((function (a, a) { return a; })(1, 2), (function () { var arguments; return typeof arguments; })());
try { (function () { "use strict"; return arguments.callee; })(); } catch (error) { console.log(error.message); }
