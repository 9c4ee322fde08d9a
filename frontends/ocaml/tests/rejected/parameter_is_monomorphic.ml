let both f =
  (f 1,
   f true)
