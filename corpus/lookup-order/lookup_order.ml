(* Three definitions compete for one entry in the class's table. *)
class first = object method path = [ "first inherit" ] end
class last = object method path = [ "last inherit" ] end

class parents_only = object inherit first inherit! last end

class dog =
  object
    inherit first as first
    inherit! last as last
    method! path = [ "class" ] @ last#path @ first#path
  end

let () =
  Printf.printf "with no definition of its own: %s\n" (List.hd (new parents_only)#path);
  Printf.printf "answer: %s\n" (String.concat ", " (new dog)#path)
