console.log("loading counter", require.main === module);
let count = 0;
exports.next = () => ++count;
exports.partner = require("./partner.js").sawEarly;
