(* A class gives a type and a way to make objects. It is not itself a value. *)
class dog =
  object
    method speak = "woof"
  end

let rex : dog = new dog

(* There is nothing here whose class could be asked for. *)
let the_class = dog
