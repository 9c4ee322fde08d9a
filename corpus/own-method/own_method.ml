(* An immediate object can add to a class, at the moment it is made. *)
class dog = object method tricks : string list = [] end

let tom = new dog

let rex =
  object
    inherit dog
    method! tricks = [ "rolls over" ]
  end

let () =
  Printf.printf "rex knows %d trick, tom %d\n" (List.length rex#tricks) (List.length tom#tricks);
  Printf.printf "answer: %s\n" (if rex#tricks <> tom#tricks then "yes, but only from birth" else "no")
