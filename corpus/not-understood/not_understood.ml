(* Send a message that the object's type does not list. *)
class dog =
  object
    method speak = "woof"
  end

let rex = new dog

let () =
  print_endline rex#speak;
  print_endline rex#quack
