exception Code of int * string
exception Detail of { line : int; why : string }
exception Alias = Not_found
type event = ..
type event += Click of int | Close

let attempt f = match f () with n -> string_of_int n | exception (Failure m | Invalid_argument m) -> m | exception e -> Printexc.to_string e
let fresh () = let exception Local in (Local, function Local -> true | _ -> false)
let name = function Click n -> string_of_int n | Close -> "close" | _ -> "?"
let rec depth n = 1 + depth (n + 1)

let () =
  List.iter (fun f -> print_endline (attempt f))
    [ (fun () -> 1 / 0); (fun () -> int_of_string "x"); (fun () -> [| 1 |].(2)); (fun () -> raise (Code (3, "c")));
      (fun () -> raise Exit); (fun () -> try raise Alias with Not_found -> 1); (fun () -> List.hd []);
      (fun () -> try raise (Detail { line = 4; why = "w" }) with Detail d -> d.line); (fun () -> Queue.pop (Queue.create ())) ];
  let (one, is_one), (other, _) = (fresh (), fresh ()) in
  Printf.printf "%b %b %s %s\n" (is_one one) (is_one other) (name (Click 2)) (name Close);
  (try Fun.protect ~finally:(fun () -> print_endline "finally") (fun () -> failwith "body") with Failure m -> print_endline m);
  try assert (depth == depth && false) with Assert_failure (_, line, column) -> Printf.printf "%d:%d\n" line column
