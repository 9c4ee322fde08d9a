let f n =
  if n > 0 then "positive"
  else 0
