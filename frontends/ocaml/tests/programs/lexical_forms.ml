(* Comments nest (* like this *), and may hold "*)" in a string, or '"' alone. *)
let[@inline] quoted = {|raw \n "text"|} ^ {tag|a|}b|tag}
let escapes = "\065\x42\o103\u{e9}\
               continued\t|"
let x' = 1_000 and ( +! ) a b = (2 * a) + b and ( ~! ) n = -n

type t = { mutable field : int [@default 0] } [@@warning "-69"];;

print_endline quoted;;
print_endline escapes;;

let r = { field = 1 } in
if r.field > 0 then r.field <- x' +! ~!1 else r.field <- 0;
begin match r.field, '\'' with n, c -> Printf.printf "%d %c %d\n" n c __LINE__ end;
let a, b = if false then 1, 2 else 3, 4 in
print_int (a + if b > 3 then 10 else 20 * 2);
print_newline ()
