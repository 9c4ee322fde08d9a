(* Short-lived trees and pairs, made while a large tree stays alive. *)
let rounds = 400

type tree = Empty | Node of tree * tree

let rec build depth = if depth = 0 then Node (Empty, Empty) else Node (build (depth - 1), build (depth - 1))

let rec count = function
  | Empty -> 0
  | Node (Empty, _) -> 1
  | Node (left, right) -> 1 + count left + count right

type pair = { x : int; y : int }

let plus a b = { x = (a.x + b.x) mod 1009; y = (a.y + b.y) mod 1013 }

let () =
  let kept = build 16 and nodes = ref 0 and position = ref { x = 0; y = 0 } in
  for round = 1 to rounds do
    nodes := !nodes + count (build 11);
    for i = 1 to 1000 do position := plus !position { x = i; y = round } done
  done;
  Printf.printf "nodes %d\nposition %d %d\n" (!nodes + count kept) !position.x !position.y
