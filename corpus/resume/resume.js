// Has the failing function already been left when the handler runs?
const steps = [];
function work() {
  try {
    steps.push("start");
    throw new Error("no value");
  } finally {
    steps.push("unwound");
  }
}

try {
  work();
} catch {
  steps.push("handler");
}
console.log("steps:", steps);
console.log("answer:", steps.indexOf("unwound") < steps.indexOf("handler") ? "no, the stack is already unwound" : "yes");
