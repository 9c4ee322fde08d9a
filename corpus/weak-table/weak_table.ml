(* The ephemeron's data refers to its own key. *)
let watch = Weak.create 1

let fill () =
  let key = ref 0 in
  Weak.set watch 0 (Some key);
  Ephemeron.K1.make key [ key ]

let entry = fill ()

let () =
  Gc.full_major ();
  Printf.printf "the key is alive: %b\n" (Weak.check watch 0);
  ignore (Sys.opaque_identity entry);
  Printf.printf "answer: %s\n" (if Weak.check watch 0 then "yes" else "no")
