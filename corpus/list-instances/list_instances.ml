(* A class can keep a register, but a copy does not run the initializer. *)
let register = ref []

class ticket =
  object (self)
    initializer register := Oo.id self :: !register
  end

let first = new ticket
let tickets = [ first; new ticket; Oo.copy first ]

let () =
  let made = List.length tickets and found = List.length !register in
  Printf.printf "made %d, one of them a copy; found %d\n" made found;
  Printf.printf "answer: %s\n" (if found = made then "yes" else "only those it registers")
