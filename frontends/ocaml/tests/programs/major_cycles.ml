let watch name =
  let v = ref name in
  Gc.finalise (fun v -> Printf.printf " first %s" !v) v;
  Gc.finalise_last (fun () -> Printf.printf " last %s" name) v

let repeat n name collect = for _ = 1 to n do print_string name; collect (); print_newline () done
let cell = Weak.create 1

let () = watch "a"; repeat 4 "major" Gc.major
let () = watch "b"; repeat 2 "full" Gc.full_major
let () = Weak.set cell 0 (Some (ref 1)); repeat 2 "weak " (fun () -> Gc.major (); print_string (string_of_bool (Weak.check cell 0)))
