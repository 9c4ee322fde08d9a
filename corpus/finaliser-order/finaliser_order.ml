(* Drop three values, and see when and in what order their finalisers run. *)
let finalised = Queue.create ()

let make () =
  for number = 1 to 3 do
    Gc.finalise (fun cell -> Queue.add !cell finalised) (ref number)
  done

let () = make ()

let () =
  let early = Queue.length finalised in
  Gc.full_major ();
  let order = List.of_seq (Queue.to_seq finalised) in
  Printf.printf "before the collection: %d\n" early;
  Printf.printf "after it: %s\n" (String.concat " " (List.map string_of_int order));
  Printf.printf "answer: %s, %s\n"
    (if early > 0 then "at once" else "after a collection")
    (if order = [ 3; 2; 1 ] then "newest first" else "oldest first")
