(* Keep whatever the finaliser is given, then drop it again. *)
let saved = ref None
let runs = ref 0
let make () = Gc.finalise (fun value -> incr runs; saved := Some value) (ref "phoenix")

let () = make ()
let () = Gc.full_major ()

let () =
  let back = Option.is_some !saved in
  saved := None;
  Gc.full_major ();
  Printf.printf "came back: %b, times finalised: %d\n" back !runs;
  Printf.printf "answer: %s\n" (if not back then "no" else if !runs = 1 then "yes, and it runs only once" else "yes")
