let watched name = let v = ref name in Gc.finalise (fun v -> print_endline ("freed " ^ !v)) v; v

module M : sig
  val exported : string ref
  val peek : unit -> string
end = struct
  let exported = watched "shadowed"
  let hidden = watched "hidden"
  let mentioned = watched "mentioned"
  let exported = watched ("exported after " ^ !exported ^ " and " ^ !hidden)
  let peek () = !mentioned
end

let top = watched "shadowed at the top level"
let top = 0
let () = Gc.full_major (); Printf.printf "%s, %s, %d\n" !M.exported (M.peek ()) top
