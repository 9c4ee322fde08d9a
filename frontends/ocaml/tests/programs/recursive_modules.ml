module rec Tree : sig
  type t = Leaf of int | Node of Forest.t
  val compare : t -> t -> int
end = struct
  type t = Leaf of int | Node of Forest.t
  let compare a b =
    match (a, b) with Leaf a, Leaf b -> Int.compare a b | Leaf _, _ -> -1 | _, Leaf _ -> 1 | Node a, Node b -> Forest.compare a b
end
and Forest : (Set.S with type elt = Tree.t) = Set.Make (Tree)

module rec Even : sig val test : int -> bool end = struct let test n = n = 0 || Odd.test (n - 1) end
and Odd : sig val test : int -> bool end = struct let test n = n <> 0 && Even.test (n - 1) end

let () =
  let inner = Tree.Node (Forest.singleton (Leaf 1)) in
  Printf.printf "%d %b\n" (Forest.cardinal (Forest.of_list [ inner; Leaf 2; inner ])) (Even.test 10)
