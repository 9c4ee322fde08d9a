class HttpError extends Error {
  constructor(status, options) {
    super(`status ${status}`, options);
    this.name = "HttpError";
    this.status = status;
  }
}
const error = new HttpError(404, { cause: "gone" });
console.log(String(error), error instanceof Error, error.cause, Object.keys(error), Object.getOwnPropertyNames(error));
console.log(new RangeError("r").stack.split("\n")[0], JSON.stringify(error), Object.prototype.toString.call(error));
function Legacy(message) {
  this.message = message;
  Error.captureStackTrace(this, Legacy);
}
Legacy.prototype = Object.create(Error.prototype, { name: { value: "Legacy" } });
console.log(`${new Legacy("old")}`, typeof new Legacy("old").stack, Error.isError(new Legacy("x")));
console.log(new AggregateError([1, 2], "many").errors, Object.getPrototypeOf(TypeError) === Error, Error("x").message);
function named() {
  return new Error("where");
}
console.log(/^ {4}at named \(.*error_objects\.js:19:10\)$/.test(named().stack.split("\n")[1]));
Error.stackTraceLimit = 0;
console.log(new TypeError("bare"), [new HttpError(500, { cause: new Error("inner") })]);
class Quiet extends Error {}
console.log(new Quiet("named by its class"));
