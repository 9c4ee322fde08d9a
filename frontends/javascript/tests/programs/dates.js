const date = new Date(Date.UTC(2024, 1, 29, 13, 5, 9, 7));
console.log(date, date.getUTCDay(), date.toUTCString(), JSON.stringify({ date }), date - 0, typeof (date + 1));
date.setUTCMonth(13);
console.log(date.toISOString(), new Date("2020-01-02T03:04:05+01:00"), new Date("2020-01-02"), new Date(NaN), new Date(-1e14));
console.log(Date.parse("Thu, 01 Jan 1970 00:00:01 GMT"), Date.parse("nonsense"), Object.prototype.toString.call(date));
console.log(new Date(2020, 0, 2, 15, 4, 5).toLocaleString());
console.log(typeof Date.now(), typeof performance.now(), process.hrtime().length, typeof process.hrtime.bigint());
