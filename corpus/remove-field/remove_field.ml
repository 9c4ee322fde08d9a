(* A coercion hides part of an object from the type checker. Is it still there? *)
let rex =
  object
    val trick = "sit"
    method trick = trick
    method describe = "Rex can " ^ trick
  end

let narrowed = (rex :> < describe : string >)

let () =
  Printf.printf "without the trick method: %s\n" narrowed#describe;
  let untouched = Oo.id narrowed = Oo.id rex && narrowed#describe = rex#describe in
  Printf.printf "answer: %s\n" (if untouched then "no, only hidden by a type" else "yes")
