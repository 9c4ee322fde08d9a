(* Define a mixin again after a class has inherited from it. *)
module First = struct
  class greeting = object method greet = "Hello" end
end
open First
class person = object inherit greeting end

class greeting = object method greet = "Good morning" end

let () =
  let mixin = (new greeting)#greet and user = (new person)#greet in
  Printf.printf "greeting says %s, person says %s\n" mixin user;
  Printf.printf "answer: %s\n" (if mixin = user then "yes, at once" else "no, classes never change")
