let watched name = let v = ref name in Gc.finalise (fun v -> print_endline ("freed " ^ !v)) v; v
let collect name = print_endline name; Gc.full_major ()

let a = watched "a"
let b = watched "b"
let greeting = "applied after its variable was shadowed"
let () = List.iter (fun suffix -> print_endline (!a ^ suffix)) [ "!" ]
let rec even n = if n = 0 then !b else odd (n - 1) and odd n = even (n - 1)
module M = struct let c = watched "c" end
module F () = struct let () = print_endline greeting end
let () = collect "all named"

let a = 0 and b = 0 and greeting = 0
let () = collect (odd 3 ^ " is held by two functions")

module M = F ()
let () = collect "a shadowed module stays"

let even = 0 and odd = 0
let () = collect "the functions are shadowed"
