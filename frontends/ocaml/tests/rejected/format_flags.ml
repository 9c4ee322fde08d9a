let fine = Printf.sprintf "%05d" 1
let padded = Printf.sprintf "%05s" "a"
