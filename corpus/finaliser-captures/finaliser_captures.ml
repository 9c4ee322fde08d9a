(* One finaliser uses its argument. The other uses the variable. *)
let ran = ref []

let make () =
  let careful = ref "careful" and careless = ref "careless" in
  Gc.finalise (fun value -> ran := !value :: !ran) careful;
  Gc.finalise (fun _ -> ran := !careless :: !ran) careless

let () = make ()

let () =
  Gc.full_major ();
  Printf.printf "finalisers that ran: %s\n" (String.concat ", " !ran);
  Printf.printf "answer: %s\n" (if List.mem "careless" !ran then "it still runs" else "the object is never collected")
