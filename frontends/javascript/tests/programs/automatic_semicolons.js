let a = 1, b = 2, g = 4
a
++b
console.log(a, b)
function nothing() {
  return
  42
}
const twice = x => x * 2
const result = twice
(21)
console.log(nothing(), result, a /b/ g, /=/.test("="), `${`${a}`}}`)
;[a, b] = [b, a]
if (a) b = 5
else b = 6
do a--; while (a) console.log(a, b)
var async = x => x, of = 1, get = 2, yield = 3, await = 4
console.log(async(of), { get, set: 1, async, static: 2, class: 3 }.class, yield * await, a ? .5 : b?.x)
class Fields {
  get;
  set = 1
  static
  async
  *items() {}
  'quoted key' = 2
}
console.log(new Fields(), Fields.async, 1_000.5e-1, 0b11, 0o17, 017, 1..toString())
