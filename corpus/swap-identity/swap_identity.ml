(* Swap two cells. Only those who go through a cell notice. *)
let named (name : string) = object method name = name end
let left = ref (named "left")
let right = ref (named "right")
let direct = !left
let through_cell = left

let () =
  let old = !left in
  left := !right;
  right := old;
  Printf.printf "direct: %s, through the cell: %s\n" direct#name !through_cell#name;
  Printf.printf "answer: %s\n" (if direct#name = "right" then "yes" else "no, only through a ref")
