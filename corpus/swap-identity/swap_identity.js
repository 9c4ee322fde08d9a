// Swap two variables, and see whether a third reference notices.
let left = { name: "left" };
let right = { name: "right" };
const holder = { item: left };

[left, right] = [right, left];
const swapped = holder.item.name === "right";
console.log("after swapping variables, the holder sees", holder.item);

Object.assign(holder.item, { name: "right" });
console.log("after assigning contents, the holder sees", holder.item);
console.log("answer:", swapped ? "yes" : "no, only their contents");
