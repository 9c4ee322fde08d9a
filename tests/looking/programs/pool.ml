(* Which connections are closed, and why not the others? *)
type connection = { name : string; mutable open_ : bool }
let pool = ref []
let close c = c.open_ <- false
let watched name = let c = { name; open_ = true } in Gc.finalise close c; c
let captured () =
  let c = { name = String.make 1 'a'; open_ = true } in
  Gc.finalise (fun _ -> close c) c
let saved () =
  let c = { name = String.make 1 'b'; open_ = true } in
  Gc.finalise (fun c -> pool := c :: !pool) c
let () = captured (); saved (); ignore (watched "early")
let () = Gc.full_major ()
let kept = watched "kept"
let () = ignore (watched "late")
