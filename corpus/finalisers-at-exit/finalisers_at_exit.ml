(* The value is still reachable when the program ends. *)
let ran = ref false
let kept = ref 0

let () =
  Gc.finalise (fun _ -> ran := true; print_endline "answer: yes") kept;
  at_exit (fun () ->
      print_endline "at_exit runs";
      Printf.printf "answer: %s\n" (if !ran then "yes, before at_exit" else "no"));
  print_endline "the last line of the program"
