(* Names are gone at run time, so a table has to map strings to calls. *)
let rex = object method sit = "sits" method roll_over = "rolls over" end
let commands = [ ("roll_over", fun dog -> dog#roll_over) ]
let send dog name = Option.map (fun call -> call dog) (List.assoc_opt name commands)

let () =
  List.iter
    (fun name -> Printf.printf "%s: %s\n" name (Option.value (send rex name) ~default:"not in the table"))
    [ "roll_over"; "sit" ];
  Printf.printf "answer: %s\n" (if send rex "sit" = Some rex#sit then "yes" else "only through a table")
