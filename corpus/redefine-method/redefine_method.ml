(* Define a class again while an instance is alive. *)
module First = struct
  class dog = object method speak = "woof" end
end
open First
let rex = new dog

class dog = object method speak = "WOOF" end

let () =
  Printf.printf "old instance: %s, new instance: %s\n" rex#speak (new dog)#speak;
  Printf.printf "answer: %s\n" (if rex#speak = (new dog)#speak then "yes" else "no, they keep the old class")
