type shape = Circle of float | Rect of { w : int; mutable h : int } | Dot | Line of int * int

let classify = function
  | Circle r when r > 1. -> "big circle"
  | Circle _ | Dot -> "small"
  | Rect { w; h } when w = h -> "square"
  | Rect r -> r.h <- r.h + 1; "rect " ^ string_of_int r.h
  | Line (0, n) | Line (n, 0) -> "axis " ^ string_of_int n
  | Line _ -> "line"

let kind = function 'a' .. 'm' | 'A' .. 'M' -> 1 | 'k' .. 'z' -> 2 | '0' | '1' -> 3 | _ -> 0
let words = function [| "a" |] -> 1 | [| _; "b" |] -> 2 | [||] -> 0 | _ -> -1
let sign = function -1 -> "minus" | 0 -> "zero" | 1000000 -> "million" | 7 | 8 | 9 -> "few" | _ -> "other"
let rec pairs = function a :: (b :: _ as rest) -> (a + b) :: pairs rest | [ _ ] | [] -> []
let first = function (Some x, _ | _, Some x) when x > 0 -> x | _ -> 0
let retag : (int, string) result -> (bool, string) result = function Ok n -> Ok (n > 0) | Error _ as e -> e

let () =
  List.iter (fun s -> print_endline (classify s))
    [ Circle 2.; Dot; Rect { w = 1; h = 1 }; Rect { w = 1; h = 2 }; Line (0, 4); Line (5, 0); Line (1, 1) ];
  String.iter (fun c -> print_int (kind c)) "alnzM1?";
  List.iter (fun a -> print_int (words a)) [ [| "a" |]; [| "x"; "b" |]; [||]; [| "b" |] ];
  List.iter (fun n -> print_string (" " ^ sign n)) [ -1; 0; 8; 1000000; 5 ];
  List.iter (Printf.printf " %d") (pairs [ 1; 2; 3 ] @ [ first (Some 0, Some 2); first (None, Some 2) ]);
  let (lazy n), [ a; b ] = (lazy (1 + 2), [ 4; 5 ]) in
  Printf.printf " %d %d %d %b\n" n a b (retag (Error "e") = Error "e");
  try (function Some n -> print_int n) None with Match_failure (_, line, column) -> Printf.printf "%d:%d\n" line column
