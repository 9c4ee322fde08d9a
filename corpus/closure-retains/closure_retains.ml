(* The closure mentions only one of the two variables in its scope. *)
let watch = Weak.create 2

let make () =
  let used = ref 1 and unmentioned = ref 2 in
  Weak.set watch 0 (Some used);
  Weak.set watch 1 (Some unmentioned);
  fun () -> !used

let kept = make ()

let () =
  Gc.full_major ();
  Printf.printf "alive: used %b, unmentioned %b\n" (Weak.check watch 0) (Weak.check watch 1);
  Printf.printf "the closure returns %d\n" (kept ());
  Printf.printf "answer: %s\n" (if Weak.check watch 1 then "every variable in scope" else "only what it mentions")
