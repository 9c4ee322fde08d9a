let add a b = a + b
let n =
  add 1 2 3
