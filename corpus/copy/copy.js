// Copy a shelf, then add a book through the copy.
class Shelf {
  books = ["Odes"];
}

const original = new Shelf();
const copy = { ...original };
copy.books.push("Sonnets");
console.log("original:", original);
console.log("copy:", copy);

const shared = copy.books === original.books ? "the fields' values" : "nothing";
console.log("answer:", copy instanceof Shelf ? shared : `${shared}, not the prototype`);
