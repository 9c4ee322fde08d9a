(* Record what the parent hears, and when. *)
let heard = ref 0

class animal = object initializer incr heard end
class dog = object inherit animal end

let () =
  let at_definition = !heard in
  ignore (new dog);
  Printf.printf "after the definition: %d, after the first instance: %d\n" at_definition !heard;
  Printf.printf "answer: %s\n" (if at_definition > 0 then "yes" else "not until an instance is made")
