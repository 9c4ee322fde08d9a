module type STACK = sig
  type 'a t
  exception Empty
  val empty : 'a t
  val push : 'a -> 'a t -> 'a t
  val top : 'a t -> 'a
end

module Stack : STACK = struct
  type 'a t = 'a list
  exception Empty
  let empty = []
  let push = List.cons
  let top = function x :: _ -> x | [] -> raise Empty
end

module Even : sig
  type t = private int
  val make : int -> t
end = struct
  type t = int
  let make n = 2 * n
end

module type SHOW = sig type t val show : t -> string end
module Number : sig include SHOW with type t := int val unit : string end = struct
  let show = string_of_int
  let unit = "cm"
end

module Lists : sig include module type of List val sum : int list -> int end = struct
  include List
  let sum = fold_left ( + ) 0
end

let () =
  print_endline Stack.(top (push "b" (push "a" empty)));
  (try Stack.top Stack.empty with Stack.Empty as e -> print_endline (Printexc.to_string e));
  Printf.printf "%d %s%s\n" (Even.make 4 :> int) (Number.show 3) Number.unit;
  let open Lists in
  Printf.printf "%d\n" (sum (map succ [ 1; 2 ]))
