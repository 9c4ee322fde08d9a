"use strict";
// Freeze an object, then change it and something that it holds.
const shelf = Object.freeze({ label: "poetry", books: ["Odes"] });

try {
  shelf.label = "prose";
} catch (error) {
  console.log("assigning a property:", error.name);
}
shelf.books.push("Sonnets");
console.log("books:", shelf.books);

const depth = shelf.books.length > 1 ? "one level deep" : "all the way down";
console.log("answer:", shelf.label === "poetry" ? `yes, ${depth}` : "no");
