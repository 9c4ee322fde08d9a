module Interned = Weak.Make (struct type t = string let equal = String.equal let hash = Hashtbl.hash end)

let cells = Weak.create 3
let pool = Interned.create 8
let kept = ref (String.make 2 'k')

let fill () =
  Weak.set cells 0 (Some !kept);
  Weak.set cells 1 (Some (String.make 2 'd'));
  Weak.set cells 2 (Some "constant");
  ignore (Interned.merge pool !kept);
  ignore (Interned.merge pool (String.make 2 'd'))

let report () =
  Gc.full_major ();
  for i = 0 to 2 do print_string (Option.value (Weak.get cells i) ~default:"-" ^ " ") done;
  Printf.printf "%d\n" (Interned.count pool)

let () = fill ()
let () = report ()
let () = Printf.printf "%b\n" (Interned.merge pool (String.make 2 'k') == !kept)
let () = kept := ""
let () = report ()
