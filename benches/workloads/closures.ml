(* Making and calling closures, captured variables, and the list functions that take them. *)
let rounds = 4000

let accumulator () =
  let sum = ref 0 in
  fun amount -> sum := !sum + amount; !sum

let adder amount x = x + amount
let compose first second x = second (first x)

let () =
  let numbers = List.init 100 succ and called = ref 0 and folded = ref 0 in
  for round = 1 to rounds do
    let add = accumulator () in
    List.iter (fun n -> let both = compose (adder n) (adder round) in ignore (add (both 1))) numbers;
    called := (!called + add 0) mod 1_000_003;
    let sum =
      numbers |> List.map (fun n -> n * 3 + round) |> List.filter (fun n -> n mod 2 = 0) |> List.fold_left ( + ) 0
    in
    let found = List.find (fun n -> n * n > round mod 5000) numbers in
    folded := (!folded + sum + found) mod 1_000_003
  done;
  Printf.printf "called %d\nfolded %d\n" !called !folded
