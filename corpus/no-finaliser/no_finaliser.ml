(* Try to put a finaliser on each kind of value. *)
let refuses value =
  match Gc.finalise ignore value with () -> false | exception Invalid_argument _ -> true

let results =
  [ ("ints", refuses 42);
    ("constant constructors", refuses None);
    ("floats", refuses (float_of_string "1.5"));
    ("refs", refuses (ref 0));
    ("objects", refuses (object end)) ]

let () =
  List.iter (fun (kind, no) -> Printf.printf "%s: %s\n" kind (if no then "Invalid_argument" else "accepted")) results;
  Printf.printf "answer: %s\n" (String.concat ", " (List.map fst (List.filter snd results)))
