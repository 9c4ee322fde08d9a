let range ?(from = 0) ?step ~upto () =
  let step = Option.value step ~default:1 in
  let rec go i = if i >= upto then [] else i :: go (i + step) in
  go from

let show l = print_endline (String.concat " " (List.map string_of_int l))
let subtract ~left ~right = left - right
let greet ?(greeting = "hello") name = greeting ^ " " ^ name
let apply (f : string -> string) = f "world"
let rec count ~from ~acc = if from = 0 then acc else count ~acc:(acc + 1) ~from:(from - 1)

let () =
  show (range ~upto:4 ());
  show (range ~step:3 ~upto:10 ~from:1 ());
  let step = Some 2 in
  show (range ?step ~upto:5 ());
  let from_ten = subtract ~left:10 and less_one = subtract ~right:1 in
  show [ from_ten ~right:3; less_one ~left:3; subtract 9 2; count ~from:5 ~acc:0 ];
  print_endline (apply greet);
  List.iter print_endline (List.map greet [ "a"; "b" ]);
  show (ListLabels.fold_left [ 1; 2 ] ~init:[] ~f:(fun acc x -> x :: acc))
