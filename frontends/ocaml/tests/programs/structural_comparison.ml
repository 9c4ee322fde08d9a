type t = A | B of int | C | D of string * t
let sign a b = print_int (compare a b); print_char ' '

let () =
  sign A C; sign C (B 0); sign (B 9) (D ("", A)); sign (D ("a", C)) (D ("a", A)); sign [ 1; 2 ] [ 1 ];
  sign [| 9 |] [| 1; 1 |]; sign "ab" "b"; sign (1., "z") (2., "a"); sign (Some 1L) (Some 2L); sign None (Some 0);
  let s = "shared" and l = List.init 3 Fun.id in
  Printf.printf "\n%b %b %b %b\n" (s == s) (l == List.init 3 Fun.id) (l = [ 0; 1; 2 ]) ([ nan ] = [ nan ]);
  (try ignore (succ = pred) with Invalid_argument m -> print_endline m);
  Printf.printf "%b\n" (List.init 200_000 Fun.id = List.init 200_000 Fun.id)
