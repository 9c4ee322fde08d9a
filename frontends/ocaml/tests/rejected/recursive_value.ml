let rec n =
  n + 1
