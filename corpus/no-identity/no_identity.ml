(* Make each value twice, and ask whether the two are physically equal. *)
let same make = make () == make ()

let results =
  [ ("ints", same (fun () -> int_of_string "42"));
    ("chars", same (fun () -> Char.chr 65));
    ("constant constructors", same (fun () -> int_of_string_opt "rex"));
    ("strings", same (fun () -> string_of_int 42));
    ("refs", same (fun () -> ref 0)) ]

let () =
  List.iter (fun (kind, one) -> Printf.printf "%s: %s\n" kind (if one then "one value" else "two blocks")) results;
  Printf.printf "answer: %s\n" (String.concat ", " (List.map fst (List.filter snd results)))
