let add3 a b c = a + b + c
let staged a = print_string "staged "; fun b -> a * b
let compose f g x = g (f x)

let () =
  let one = add3 1 in
  let two = one 2 in
  Printf.printf "%d %d %d\n" (two 3) (one 5 5) (staged 2 3);
  let times = staged 4 in
  Printf.printf "%d %d %d\n" (times 1) (Fun.id Fun.id add3 1 1 1) (compose (( * ) 2) (( - ) 10) 3);
  let counters = List.init 3 (fun i -> let n = ref i in fun () -> incr n; !n) in
  List.iter (fun next -> ignore (next ()); print_int (next ())) counters;
  let thunks = ref [] in
  for i = 3 downto 1 do thunks := (fun () -> i) :: !thunks done;
  List.iter (fun thunk -> print_int (thunk ())) !thunks;
  print_newline ()
