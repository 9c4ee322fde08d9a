(* A mixin is a virtual class that says what it needs from its host. *)
class virtual greeting =
  object (self)
    method virtual name : string
    method greet = "Hello, " ^ self#name
  end

class named = object method name = "Ada" end
class person = object inherit named inherit greeting end

let () =
  let text = (new person)#greet in
  print_endline text;
  let joined = text = "Hello, " ^ (new named)#name in
  Printf.printf "answer: %s\n" (if joined then "by multiple inheritance" else "it is not")
