(* A subclass may use pin. A caller has no way to name it. *)
class account = object val pin = 1234 end

class savings =
  object
    inherit account
    method reveal = pin
  end

let account = new savings
let () = Printf.printf "subclass: %d, caller: %d\n" account#reveal account#pin
