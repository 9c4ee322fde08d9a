(* Raising through several frames, choosing a handler by constructor, and clean-up on the way out. *)
let rounds = 360000

exception Overdrawn of int
exception Locked of int

class teller = object (self)
  val mutable closed = 0
  method closed = closed

  method withdraw amount depth =
    if depth > 0 then self#withdraw amount (depth - 1) + 1
    else if amount mod 3 = 0 then raise (Overdrawn amount)
    else if amount mod 5 = 0 then raise (Locked amount)
    else amount

  method serve amount =
    Fun.protect
      ~finally:(fun () -> closed <- closed + 1)
      (fun () -> try self#withdraw amount 4 with Overdrawn amount -> amount * 2)
end

let () =
  let teller = new teller and paid = ref 0 and refused = ref 0 in
  for i = 1 to rounds do
    try paid := (!paid + teller#serve (i mod 1000)) mod 1_000_003
    with Overdrawn amount | Locked amount -> refused := (!refused + amount) mod 1_000_003
  done;
  Printf.printf "paid %d\nrefused %d\nclosed %d\n" !paid !refused teller#closed
