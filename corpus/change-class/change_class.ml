(* A coercion can forget methods, but cannot supply any. *)
class tadpole = object method swim = "swims" end

class frog =
  object
    inherit tadpole
    method hop = "hops"
  end

let pet = new tadpole
let () = print_endline (pet : tadpole :> frog)#hop
