type basic = [ `Red | `Green | `Grey of int ]
type extended = [ basic | `Rgb of int * int * int ]

let basic : basic -> string = function `Red -> "red" | `Green -> "green" | `Grey n -> "grey" ^ string_of_int n
let extended : extended -> string = function #basic as b -> basic b | `Rgb (r, g, b) -> Printf.sprintf "%d,%d,%d" r g b
let lenient = function `A -> 1 | `B n -> n | _ -> 0
let promote = function `Small -> `Large | (`Other | `Large) as same -> same
let rec total = function `Leaf n -> n | `Node (l, r) -> total l + total r
let both = function `On, `On -> 2 | `Off, _ -> 0 | `On, `Off -> 1

let () =
  List.iter (fun c -> print_endline (extended c)) [ `Red; `Grey 3; `Rgb (1, 2, 3); ((`Green : basic) :> extended) ];
  Printf.printf "%d %d %d\n" (lenient `A) (lenient (`B 7)) (lenient (`Z "s"));
  Printf.printf "%b %d %d\n" (promote `Small = `Large) (total (`Node (`Leaf 1, `Node (`Leaf 2, `Leaf 3)))) (both (`On, `Off));
  Printf.printf "%d %d\n" (Obj.magic `Hello : int) (compare `Apple `Zebra)
