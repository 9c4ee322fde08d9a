(* A typical short program: a few classes, a mixin, a collection and some output. *)
class virtual tame = object (self)
  method virtual name : string
  method greet person = self#name ^ " greets " ^ person
end

class virtual pet name age = object (self)
  inherit tame
  method name = name
  method age = age
  method virtual sound : string
  method to_string = Printf.sprintf "%s (%d) says %s" name age self#sound
end

class dog name age = object
  inherit pet name age as super
  method sound = "woof"
  method! greet person = super#greet person ^ " and wags"
end

class cat name age = object
  inherit pet name age
  method sound = "miaow"
end

class shelter = object
  val mutable pets : pet list = []
  method pets = pets
  method admit pet = pets <- pet :: pets
  method total_age = List.fold_left (fun sum pet -> sum + pet#age) 0 pets
end

let shelter = new shelter
let rex = new dog "Rex" 3

let () =
  List.iter shelter#admit [ rex; new cat "Tom" 7; new dog "Fido" 1 ];
  List.sort (fun a b -> compare a#age b#age) shelter#pets |> List.iter (fun pet -> print_endline pet#to_string);
  print_endline (rex#greet "Ann");
  Printf.printf "total age %d\n" shelter#total_age
