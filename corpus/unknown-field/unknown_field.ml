(* Misspell an instance variable, and read it. *)
class pet =
  object
    val name = "Rex"
    method name = name
    method misspelt = nmae
  end

let rex = new pet
let () = print_endline rex#misspelt
