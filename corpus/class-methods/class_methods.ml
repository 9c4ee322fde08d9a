(* A factory is a function beside the class. Inheriting the class does not bring it. *)
module Animal = struct
  class t = object method legs = 4 end
  let create () = new t
end

module Dog = struct
  class t = object inherit Animal.t method speak = "woof" end
end

let rex = Dog.create ()
