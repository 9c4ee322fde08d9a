module type SHAPE = sig
  type t
  val unit : t
  val area : t -> float
  val name : string
end

module Square = struct type t = float let unit = 2. let area s = s *. s let name = "square" end

let circle r = (module struct type t = unit let unit = () let area () = 3. *. r *. r let name = "circle" end : SHAPE)
let describe (module S : SHAPE) = Printf.printf "%s %g\n" S.name (S.area S.unit)
let area_of (type a) (module S : SHAPE with type t = a) (x : a) = S.area x

let sorted (type a) (compare : a -> a -> int) l =
  let module S = Set.Make (struct type t = a let compare = compare end) in
  S.elements (S.of_list l)

let () =
  List.iter describe [ (module Square); circle 2. ];
  Printf.printf "%g\n" (area_of (module Square) 3.);
  let module C = (val circle 1.) in
  print_endline (String.concat "," (sorted compare [ C.name; "a"; "z"; "a" ]))
