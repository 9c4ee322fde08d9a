(* A class in a local module is built each time the function is called. *)
let class_with (sound : string) =
  let module Made = struct
    class dog = object method bark = sound end
  end in
  fun () -> new Made.dog

let () =
  let first = class_with "woof" () and second = class_with "yap" () in
  Printf.printf "first: %s, second: %s\n" first#bark second#bark;
  Printf.printf "answer: %s\n" (if first#bark <> second#bark then "yes, of a type fixed in the source" else "no")
