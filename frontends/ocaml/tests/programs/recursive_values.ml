type ring = { label : string; next : ring }
type 'a stream = Cons of 'a * 'a stream Lazy.t

let rec a = { label = "a"; next = b } and b = { label = "b"; next = a }
let rec cycle = 1 :: 2 :: cycle
let rec ones = Cons (1, lazy ones)
let rec from n = Cons (n, lazy (from (n + 1)))
let rec take n (Cons (x, rest)) = if n = 0 then [] else x :: take (n - 1) (Lazy.force rest)
let rec fib = let seen = Hashtbl.create 8 in fun n ->
  match Hashtbl.find_opt seen n with
  | Some known -> known
  | None -> let v = if n < 2 then n else fib (n - 1) + fib (n - 2) in Hashtbl.add seen n v; v

let () =
  Printf.printf "%s %b %d %d\n" a.next.next.next.label (a.next.next == a) (List.nth cycle 5) (fib 80);
  List.iter print_int (take 3 ones @ take 3 (from 5));
  let rec even n = n = 0 || odd (n - 1) and odd n = n <> 0 && even (n - 1) in
  Printf.printf " %b\n" (even 11)
