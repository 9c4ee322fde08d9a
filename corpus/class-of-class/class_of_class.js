// Follow constructor until it repeats.
class Dog {}
const rex = new Dog();

const chain = [rex.constructor];
while (!chain.includes(chain.at(-1).constructor)) chain.push(chain.at(-1).constructor);

const names = chain.map((each) => each.name);
console.log("typeof Dog:", typeof Dog);
console.log("answer:", `${names.slice(1).join(", ")}, then ${chain.at(-1).constructor.name} again`);
