(* A value of one type or of another. *)

type ('a, 'b) t = Left of 'a | Right of 'b

let left x = Left x
let right x = Right x
let is_left = function Left _ -> true | Right _ -> false
let is_right e = not (is_left e)
let find_left = function Left x -> Some x | Right _ -> None
let find_right = function Right x -> Some x | Left _ -> None
let map_left f = function Left x -> Left (f x) | Right x -> Right x
let map_right f = function Left x -> Left x | Right x -> Right (f x)
let map ~left ~right = function Left x -> Left (left x) | Right x -> Right (right x)
let fold ~left ~right = function Left x -> left x | Right x -> right x
let iter ~left ~right e : unit = fold ~left ~right e
let for_all ~left ~right e : bool = fold ~left ~right e

let equal ~left ~right (a : ('a, 'b) t) (b : ('a, 'b) t) =
  match (a, b) with Left x, Left y -> left x y | Right x, Right y -> right x y | _ -> false

let compare ~left ~right (a : ('a, 'b) t) (b : ('a, 'b) t) =
  match (a, b) with Left x, Left y -> left x y | Right x, Right y -> right x y | Left _, _ -> -1 | _ -> 1
