(* Copy a shelf, then change a book through the copy. *)
class shelf =
  object
    val books = [| "Odes" |]
    method books = books
  end

let original = new shelf
let copy = Oo.copy original

let () =
  copy#books.(0) <- "Sonnets";
  Printf.printf "the original's book: %s\n" original#books.(0);
  Printf.printf "same identity: %b\n" (Oo.id copy = Oo.id original);
  Printf.printf "answer: %s\n" (if copy#books == original#books then "the fields' values" else "nothing")
