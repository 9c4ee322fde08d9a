let total =
  [ 1; 2 ]
  |> List.map string_of_int
  |> List.fold_left ( + ) 0
