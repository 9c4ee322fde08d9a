(* Take a method off its object, and call it later. *)
class dog (name : string) =
  object (self)
    method me () = (name, Oo.id self)
  end

let rex = new dog "Rex"
let detached = rex#me

let () =
  let name, id = detached () in
  Printf.printf "detached: %s\n" name;
  Printf.printf "answer: %s\n" (if id = Oo.id rex then "still that object" else "another object")
