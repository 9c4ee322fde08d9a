let () =
  Printf.printf "%d items\n"
    "three"
