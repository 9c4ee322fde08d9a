(* A class cannot change. A later one of the same name only shadows it. *)
module First = struct
  class pet = object val age = 3 method age = Some age end
end
open First
let rex = new pet

class pet = object method age : int option = None end
let tom = new pet

let () =
  Printf.printf "has an age: old instance %b, new instance %b\n" (rex#age <> None) (tom#age <> None);
  Printf.printf "answer: %s\n" (if rex#age <> None then "they keep the old class" else "they lose it")
