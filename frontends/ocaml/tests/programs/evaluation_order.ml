let note name value = print_string name; value
let show () = print_newline ()
type point = { x : int; y : int }
type pair = Pair of int * int

let () = ignore (note "a" 1, note "b" 2, note "c" 3); show ()
let () = ignore [ note "a" 1; note "b" 2 ]; ignore [| note "c" 1; note "d" 2 |]; show ()
let () = ignore { y = note "y" 1; x = note "x" 2 }; ignore (Pair (note "a" 1, note "b" 2)); show ()
let () = ignore ((note "f" ( + )) (note "a" 1) (note "b" 2)); ignore (note "c" 1 + note "d" 2); show ()
let () = let _a = note "a" 1 and _b = note "b" 2 in show ()
let () = let _a, _b = (note "a" 1, note "b" 2) in show ()
let () = match (note "a" 1, note "b" 2) with _, _ -> show ()
let () = (note "o" (object method m a b = a + b end))#m (note "a" 1) (note "b" 2) |> ignore; show ()
let () = (note "t" [| 0 |]).(note "i" 0) <- note "v" 1; (note "r" (ref 0)) := note "v" 1; show ()
let () = ignore (note "a" false && note "b" true || note "c" true); show ()
let () = let i = ref 0 in Printf.printf "%d %d %d\n" !i (incr i; !i) !i
let () = let i = ref 1 in i := (i := 10; 2) + !i; Printf.printf "%d\n" !i
