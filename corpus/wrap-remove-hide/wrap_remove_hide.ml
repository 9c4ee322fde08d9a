(* Wrap a method in a subclass, and hide one by making it private behind a class type. *)
class animal =
  object (self)
    method private sound = "hum"
    method speak = self#sound
  end

class sealed : object method speak : string end = animal

class dog =
  object
    inherit sealed as super
    method! speak = "(" ^ super#speak ^ ")"
    method sound = "woof" (* a new method: the hidden one cannot be overridden *)
  end

let () =
  let said = (new dog)#speak in
  Printf.printf "wrapped: %s\n" said;
  let achieved = [ ("overridden", said.[0] = '('); ("hidden", said = "(hum)") ] in
  Printf.printf "answer: %s\n" (String.concat ", " (List.map fst (List.filter snd achieved)))
