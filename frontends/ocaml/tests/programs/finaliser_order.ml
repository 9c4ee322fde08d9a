let watch name = let v = ref name in Gc.finalise (fun v -> print_endline ("first " ^ !v)) v; Gc.finalise_last (fun () -> print_endline ("last " ^ name)) v; v

let chain () =
  let inner = watch "inner" in
  Gc.finalise (fun _ -> print_endline ("outer, holding " ^ !inner)) (ref 0)

let nested () =
  Gc.finalise (fun _ -> print_endline "waited") (ref 0);
  Gc.finalise (fun _ -> print_endline "begin"; Gc.full_major (); print_endline "end") (ref 0)

let released () =
  Gc.finalise (fun _ -> print_endline "overtook") (ref 0);
  Gc.finalise (fun _ -> print_endline "begin"; Gc.finalise_release (); Gc.full_major (); print_endline "end") (ref 0)

let step name f = print_endline ("-- " ^ name); f (); Gc.full_major ()

let () =
  step "together" (fun () -> ignore (Sys.opaque_identity [ watch "a"; watch "b" ]));
  step "chain" chain;
  step "nested" nested;
  step "released" released;
  try step "raising" (fun () -> Gc.finalise (fun _ -> failwith "from a finaliser") (ref 0)) with Failure m -> print_endline m
