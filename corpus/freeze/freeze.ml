(* Without `mutable` a variable cannot be assigned, though what it holds can change. *)
class shelf =
  object
    val label = "poetry"
    val books = [| "Odes" |]
    method replace book = books.(0) <- book
    method relabel text = label <- text
  end

let () = (new shelf)#relabel "prose"
