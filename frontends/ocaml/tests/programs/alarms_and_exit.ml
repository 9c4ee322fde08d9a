let rang = ref false

let () =
  at_exit (fun () -> print_endline "registered first");
  at_exit (fun () -> print_endline "registered last");
  let alarm = Gc.create_alarm (fun () -> rang := true) in
  Gc.full_major ();
  Printf.printf "%b\n" !rang;
  Gc.delete_alarm alarm;
  rang := false;
  Gc.full_major ();
  Printf.printf "%b\n" !rang;
  ignore (exit 0);
  print_endline "not reached"
