class virtual shape (name : string) = object (self)
  val virtual sides : int
  method virtual area : float
  method private virtual unit : string
  method describe = Printf.sprintf "%s, %d sides, %g%s" name sides self#area self#unit
end

class metric = object method private unit = "m2" end

class square ?(name = "square") side = object
  inherit shape name
  inherit metric
  val sides = 4
  method area = side *. side
end

class tile = object
  inherit square ~name:"tile" 0.5 as super
  method! describe = "[" ^ super#describe ^ "]"
  method! unit = "ft2"
end

class unit_square = square 1.

let () =
  List.iter (fun (s : shape) -> print_endline s#describe) [ new square 2.; (new tile :> shape); new unit_square ];
  print_endline (new tile)#unit
