(* Values that may be absent. *)

let none = None
let some x = Some x
let value o ~default = match o with Some x -> x | None -> default
let get = function Some x -> x | None -> invalid_arg "option is None"
let bind o f = match o with Some x -> f x | None -> None
let join = function Some o -> o | None -> None
let map f = function Some x -> Some (f x) | None -> None
let fold ~none ~some = function Some x -> some x | None -> none
let iter f = function Some x -> f x | None -> ()
let is_none = function None -> true | Some _ -> false
let is_some = function None -> false | Some _ -> true

let equal eq (a : 'a option) (b : 'a option) =
  match (a, b) with Some x, Some y -> eq x y | None, None -> true | _ -> false

let compare cmp (a : 'a option) (b : 'a option) =
  match (a, b) with Some x, Some y -> cmp x y | _ -> compare (is_some a) (is_some b)

let to_result ~none = function Some x -> Ok x | None -> Error none
let to_list = function Some x -> [ x ] | None -> []
let to_seq o : 'a Seq.t = match o with Some x -> Seq.return x | None -> Seq.empty

(* Last, so that the types above are inferred under their usual name. *)
type 'a t = 'a option = None | Some of 'a
