module.exports = { sawEarly: Object.keys(require("./counter")) };
