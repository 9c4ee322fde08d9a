module Table = Ephemeron.K1.Make (struct type t = int ref let equal = ( == ) let hash r = !r end)

let table = Table.create 4
let keys = ref []
let pair = ref None

let add n =
  let key = ref n in
  let datum = (key, String.make 1 'd') in
  Gc.finalise_last (fun () -> Printf.printf "datum %d freed\n" n) datum;
  Table.add table key datum;
  key

let both a b =
  let datum = ref 0 in
  Gc.finalise_last (fun () -> print_endline "datum of two keys freed") datum;
  pair := Some (Ephemeron.K2.make a b datum)

let report () = Gc.full_major (); Printf.printf "%d alive\n" (Table.stats_alive table).num_bindings
let () = keys := List.map add [ 1; 2 ]
let () = both (List.nth !keys 0) (List.nth !keys 1)
let () = report ()
let () = keys := List.tl !keys
let () = report ()
