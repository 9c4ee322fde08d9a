let f n =
  if n > 0 then
    n
