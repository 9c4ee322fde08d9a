(* Two coins of one value, as records and as objects. *)
type coin = { cents : int }

let record cents = { cents }
let coin (cents : int) = object method cents = cents end
let by equal = if equal then "contents" else "identity"

let () =
  Printf.printf "records: = %b, == %b\n" (record 5 = record 5) (record 5 == record 5);
  Printf.printf "objects: = %b, == %b\n" (coin 5 = coin 5) (coin 5 == coin 5);
  Printf.printf "answer: objects by %s, records by %s\n" (by (coin 5 = coin 5)) (by (record 5 = record 5))
