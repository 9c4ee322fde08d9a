(* Look at a weak slot before and after a collection. *)
let weak = Weak.create 1
let target = ref (Some (ref 42))
let () = Weak.set weak 0 !target
let early = (target := None; not (Weak.check weak 0))
let () = Gc.full_major ()

let () =
  let late = not (Weak.check weak 0) in
  Printf.printf "cleared before a collection: %b, after: %b\n" early late;
  Printf.printf "answer: %s\n" (if early then "at once" else if late then "at the next collection" else "never")
