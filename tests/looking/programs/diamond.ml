(* Whose sound does a duck make? *)
class swimmer = object method sound = "splash" method legs = 0 end
class flyer = object method sound = "flap" end
class duck name = object
  inherit swimmer
  inherit! flyer as wings
  val mutable meals = 0
  method! sound = name ^ wings#sound
end
let donald = new duck "Donald"
let () = print_string donald#sound; print_int donald#legs
