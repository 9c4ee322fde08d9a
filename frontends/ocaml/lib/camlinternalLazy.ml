(* The home of [Lazy.Undefined], which shows in the exception's printed name. *)

exception Undefined
