let f = function `A -> 1 | `B -> 2
let n =
  f `C
