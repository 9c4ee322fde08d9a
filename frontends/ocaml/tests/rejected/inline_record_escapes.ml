type t = Point of { x : int }
let inside = function
  | Point p -> p
