// A variable that is assigned to while an expression is being evaluated.
let a = 1;
console.log({ a, b: (a = 2), c: a });
let f = () => "first";
console.log(f((f = () => "second")));
let object = { is(other) { return this === other; } };
const kept = object;
console.log(object.is(((object = null), kept)));
let i = 0;
const list = [];
list[i++] = i++;
list[i] = i = 5;
console.log(list);
let wrapped = { depth: 1 };
wrapped = { wrapped };
let text = "a";
text = `${text}${text}`;
console.log(wrapped, text);
let big = 1n, digits = "1", nothing;
console.log(big++, --big, digits++, ++nothing, -big, ~big);
function defaults(first, second = first, third = () => first) {
  var first = 5;
  return [first, second, third()];
}
console.log(defaults(1));
try { (function (name = eval("var name")) {})(); } catch (error) { console.log(error.name); }
const token = /\s*(\d+)|(\w)/y;
for (let match; (match = token.exec("1 2a!3")); ) console.log([...match], token.lastIndex);
