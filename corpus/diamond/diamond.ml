(* left and right both override base, and both inherits the two. *)
class base = object method path = [ "base" ] end

class left = object inherit base as super method! path = "left" :: super#path end
class right = object inherit base as super method! path = "right" :: super#path end

class both = object inherit left inherit! right end

let () =
  let path = (new both)#path in
  Printf.printf "left is visited: %b\n" (List.mem "left" path);
  Printf.printf "answer: %s\n" (String.concat ", then " path)
