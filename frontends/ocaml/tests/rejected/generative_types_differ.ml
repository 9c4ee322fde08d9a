module F () : sig type t val v : t end = struct type t = int let v = 0 end
module A = F ()
module B = F ()
let same = A.v =
  B.v
