(* Has the failing function already been left when the handler runs? *)
let steps = ref []
let note step = steps := step :: !steps

let work () =
  Fun.protect ~finally:(fun () -> note "unwound") (fun () -> note "start"; failwith "no value")

let () =
  (try work () with Failure _ -> note "handler");
  Printf.printf "steps: %s\n" (String.concat ", " (List.rev !steps));
  Printf.printf "answer: %s\n" (if List.hd !steps = "handler" then "no, the stack is already unwound" else "yes")
