type p = { x : int }
let move p =
  p.x <- 1
