(* There are no hooks. A program sees the effects that it wrote itself. *)
let events = ref []
let note event = events := event :: !events

class bell =
  let () = note "class let" in
  object
    initializer note "initializer"
    method ring = note "method body"; "ding"
  end

let () =
  Printf.printf "the bell says %s\n" (new bell)#ring;
  Printf.printf "answer: only its own code: %s\n" (String.concat ", " (List.rev !events))
