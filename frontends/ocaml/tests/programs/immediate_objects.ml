let counter start = object (self)
  val mutable n = start
  method get = n
  method bump = n <- n + 1; self
  method start = start
  method private secret = 42
  method reveal = self#secret
  method frozen = object method get = n method parent = self#get end
end

let total objects = List.fold_left (fun sum o -> sum + o#get) 0 objects
let twice o = o#bump#bump

let () =
  let a = counter 1 and b = counter 10 in
  let view = a#frozen in
  ignore (twice a);
  Printf.printf "%d %d %d %d %d %d\n" (total [ a; b ]) a#start b#start a#reveal view#get view#parent;
  let getters = [ (a :> < get : int >); (view :> < get : int >) ] in
  Printf.printf "%d %b %b\n" (total getters) (a = b) (Oo.id a < Oo.id b)
