const counter = require("./modules/counter");
console.log(counter.next(), require("./modules/../modules/counter.js").next(), counter.partner, typeof count);
console.log(require("./modules/settings.json"), require.main === module, process.argv.length);
try { require("./modules/absent"); } catch (error) { console.log(error.code, error.message.split("\n")[0]); }
