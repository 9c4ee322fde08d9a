let count = ref 0
let once = lazy (incr count; "value")
let failing = lazy (incr count; failwith "no")
let rec itself : int Lazy.t = lazy (1 + Lazy.force itself)

let () =
  Printf.printf "%b " (Lazy.is_val once);
  print_string (Lazy.force once ^ Lazy.force once);
  for _ = 1 to 2 do try Lazy.force failing with Failure m -> print_string m done;
  Printf.printf " %d %b %b %b\n" !count (Lazy.is_val once) (Lazy.is_val (lazy 1)) (once = Lazy.from_val "value");
  try ignore (Lazy.force itself) with Lazy.Undefined -> print_endline "undefined"
