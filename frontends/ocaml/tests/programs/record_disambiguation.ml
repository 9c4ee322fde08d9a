type flat = { x : int; y : int }
type solid = { x : int; y : int; z : int }
type 'a boxed = { item : 'a; count : int }
type first = Same | Only_first
type second = Same | Only_second
module Geometry = struct type size = { width : int; height : int } let square n = { width = n; height = n } end

let area (p : flat) = p.x * p.y
let sum { x; y; z } = x + y + z
let which : first -> int = function Same -> 1 | Only_first -> 2

let () =
  let flat = { x = 2; y = 3 } and named = { { item = 1; count = 2 } with item = "one" } in
  let { Geometry.width; height } = Geometry.{ (square 2) with height = 5 } in
  Printf.printf "%d %d %d %s %d %d\n" (area flat) (sum { x = 1; y = 1; z = 1 }) (which Same) named.item named.count (width * height)
