let speak o = print_endline o#speak
let rock = object method weight = 3 end
let () =
  speak
    rock
