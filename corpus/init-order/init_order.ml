(* Fields and initializers, in a parent and a child. *)
let steps = ref []
let note step = steps := step :: !steps

class animal =
  object
    val legs = note "parent fields"
    initializer note "parent initializer"
  end

class dog =
  object
    inherit animal
    val trick = note "child fields"
    initializer note "child initializer"
  end

let () =
  ignore (new dog);
  Printf.printf "steps: %d\n" (List.length !steps);
  Printf.printf "answer: %s\n" (String.concat ", " (List.rev !steps))
