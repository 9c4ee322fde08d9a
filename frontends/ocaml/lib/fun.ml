(* Function combinators. *)

exception Finally_raised of exn

external id : 'a -> 'a = "%identity"

let const x _ = x
let compose f g x = f (g x)
let flip f a b = f b a
let negate p x = not (p x)

let protect ~(finally : unit -> unit) work =
  let finish () = try finally () with e -> raise (Finally_raised e) in
  match work () with result -> finish (); result | exception e -> finish (); raise e
