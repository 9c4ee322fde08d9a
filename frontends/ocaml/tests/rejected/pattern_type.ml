let f (n : int) = match n with
  | 0 -> "zero"
  | "one" -> "one"
