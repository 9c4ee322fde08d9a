module Unordered = struct type t = int end
module S =
  Set.Make (Unordered)
