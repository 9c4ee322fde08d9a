let leak =
  let module M = struct type t = T end in
  M.T
