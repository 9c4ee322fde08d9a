module type MONOID = sig
  type t
  val zero : t
  val add : t -> t -> t
end

module Fold (M : MONOID) = struct
  let calls = ref 0
  let () = print_endline "applied"
  let all l = incr calls; List.fold_left M.add M.zero l
end

module Pair (A : MONOID) (B : MONOID) : MONOID with type t = A.t * B.t = struct
  type t = A.t * B.t
  let zero = (A.zero, B.zero)
  let add (a, b) (c, d) = (A.add a c, B.add b d)
end

module Sum = struct type t = int let zero = 0 let add = ( + ) end
module Text = struct type t = string let zero = "" let add = ( ^ ) end
module Twice (F : functor (M : MONOID) -> sig val all : M.t list -> M.t end) = struct
  module Inner = F (Sum)
  let run l = 2 * Inner.all l
end
module Fresh () = struct let id = ref 0 end
module Both = Fold (Pair (Sum) (Text))
module Other = Fold (Sum)
module Doubled = Twice (Fold)
module A = Fresh ()
module B = Fresh ()
module S1 = Set.Make (String)
module S2 = Set.Make (String)

let () =
  let n, s = Both.all [ (1, "a"); (2, "b") ] in
  incr A.id;
  Printf.printf "%d %s %d %d %d %d\n" n s !Both.calls !Other.calls (Doubled.run [ 1; 2 ]) !B.id;
  let shared : Set.Make(String).t = S1.add "x" S2.empty in
  print_endline (S2.choose shared)
