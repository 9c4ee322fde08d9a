(* Every instance variable must be given a value where it is declared. *)
class box =
  object
    val width = 3
    val depth = 4
    method fields = [ ("width", width); ("depth", depth) ]
  end

let box = new box

let () =
  List.iter (fun (name, value) -> Printf.printf "at birth: %s = %d\n" name value) box#fields;
  Printf.printf "answer: %d fields, already initialised\n" (List.length box#fields)
