let cell = Weak.create 2
let old = ref (Some (ref 1))

let young () =
  Weak.set cell 1 (Some (ref 2));
  Gc.finalise (fun _ -> print_endline "finalise") (ref 3);
  Gc.finalise_last (fun () -> print_endline "finalise_last") (ref 4)

let () = Weak.set cell 0 !old
let () = Gc.full_major ()
let () = old := None; young (); Gc.minor (); Printf.printf "minor: %b %b\n" (Weak.check cell 0) (Weak.check cell 1)
let () = Gc.full_major (); Printf.printf "major: %b %b\n" (Weak.check cell 0) (Weak.check cell 1)
