(* A class cannot change. A later one of the same name only shadows it. *)
module First = struct
  class pet = object val name = "Rex" method fields = [ name ] end
end
open First
let rex = new pet

class pet = object val name = "Tom" val age = "1" method fields = [ name; age ] end
let tom = new pet

let () =
  let old_size = List.length rex#fields and new_size = List.length tom#fields in
  Printf.printf "old instance: %d field, new instance: %d\n" old_size new_size;
  Printf.printf "answer: %s\n" (if old_size < new_size then "they keep the old class" else "they gain it")
