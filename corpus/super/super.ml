(* With two parents, each has a name, and the caller chooses. *)
class dog = object method speak = "woof" end
class cat = object method speak = "miaow" end

class mimic =
  object
    inherit dog as as_dog
    inherit! cat as as_cat
    method both = (as_dog#speak, as_cat#speak)
  end

let () =
  let first, second = (new mimic)#both in
  Printf.printf "as_dog: %s, as_cat: %s\n" first second;
  Printf.printf "answer: %s\n" (if first <> second then "to the parent that is named" else "to the last parent")
