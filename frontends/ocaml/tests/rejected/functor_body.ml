module F (X : sig type t val v : t end) = struct
  let n = X.v + 1
end
