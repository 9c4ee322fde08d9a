type 'a nested = Flat of 'a | Deeper of ('a * 'a) nested
type mapper = { map : 'a. 'a list -> 'a list }

let rec depth : 'a. 'a nested -> int = function Flat _ -> 0 | Deeper n -> 1 + depth n
let twice : type a. (a -> a) -> a -> a = fun f x -> f (f x)
let both { map } = (map [ 1; 2 ], map [ "a"; "b" ])
let empty = List.rev []
let later = ref []
let ( let* ) = Option.bind
let ( and* ) a b = match (a, b) with Some a, Some b -> Some (a, b) | _ -> None
let ( .%() ) table key = Hashtbl.find table key
let ( .%()<- ) table key value = Hashtbl.replace table key value

let () =
  let numbers, words = both { map = List.rev } in
  later := [ 'x' ];
  Printf.printf "%d %d %s %d\n" (depth (Deeper (Deeper (Flat ((1, 2), (3, 4)))))) (List.hd numbers) (List.hd words) (twice succ 0);
  Printf.printf "%d %d\n" (List.length (1 :: empty)) (List.length ("a" :: empty));
  let table = Hashtbl.create 1 in
  table.%("k") <- Option.get (let* a = Some 1 and* b = Some 2 in Some (a + b));
  Printf.printf "%d\n" table.%("k")
