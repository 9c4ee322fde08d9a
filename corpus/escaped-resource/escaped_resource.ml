(* A guard closes its resource when collected. Keep the resource and drop the guard. *)
type resource = { mutable is_open : bool }
type guard = { inner : resource }

let guarded () =
  let guard = { inner = { is_open = true } } in
  Gc.finalise (fun guard -> guard.inner.is_open <- false) guard;
  guard

let resource = (guarded ()).inner

let () =
  Gc.full_major ();
  Printf.printf "still open: %b\n" resource.is_open;
  Printf.printf "answer: %s\n"
    (if resource.is_open then "no, it keeps its guard alive" else "yes, and is closed while in use")
