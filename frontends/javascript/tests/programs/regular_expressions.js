const date = /(?<year>\d{4})-(?<month>\d\d)/d;
const match = date.exec("on 2024-05-17");
console.log(match.index, match.groups.month, match.indices[1], date.source, date.flags, `${new RegExp("a/b\n")}`);
console.log("2024-05".replace(date, "$<month>/$1"), "a1b22".replace(/\d+/g, (n) => n * 2), "aBc".replace(/b/i, "$$"));
console.log("a1b22".match(/\d+/g), "abc".match(/x/), "a, b;c".split(/[,;]\s*/), "a1b".split(/(\d)/), "abc".search(/c/));
console.log([..."k=v;x=y".matchAll(/(\w)=(\w)/g)].map((m) => m[1] + m[2] + m.index), "😀".match(/./gu).length, "ab".replace(/(?:)/g, "-"));
const sticky = /\d/y;
console.log(sticky.test("1a"), sticky.lastIndex, sticky.test("1a"), sticky.lastIndex, /(?<=\$)\d+/.exec("$42")[0], /\p{Lu}/u.test("É"));
class Shouting extends RegExp {
  exec(subject) { return super.exec(subject.toUpperCase()); }
}
console.log(new Shouting("A").test("a"), "x".replace({ [Symbol.replace]: (s, r) => s + r }, "y"), RegExp(date) === date);
console.log(/(b)(c)/.test("abc"), RegExp.$1, RegExp.lastMatch, RegExp.escape("a.b"));
