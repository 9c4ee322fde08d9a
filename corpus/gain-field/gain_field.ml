(* Try to assign to an instance variable that the class does not declare. *)
class pet (name : string) =
  object
    val name = name
    method name = name
    method learn = trick <- "sit"
  end

let rex = new pet "Rex"
let () = rex#learn
