let rec down n = if n = 0 then "if" else down (n - 1)
let rec matching n = match n with 0 -> "match" | _ -> let m = n - 1 in matching m
let rec either n = n = 0 || (n > 0 && either (n - 1))
let rec handled n = match n - 1 with 0 -> "handled" | m -> handled m | exception Exit -> ""
let rec sum = function [] -> 0 | x :: rest -> x + sum rest
let looper = object (self) method loop n = if n = 0 then "method" else self#loop (n - 1) end

let () =
  let n = 100_000 in
  Printf.printf "%s %s %b %s %s %d\n" (down n) (matching n) (either n) (handled n) (looper#loop n) (sum (List.init n Fun.id))
