class node (value : int) = object (self)
  val mutable next : node option = None
  method value = value
  method link other = next <- Some other
  method grow = let fresh = new node (value + 1) in self#link fresh; fresh
  method length = match next with None -> 1 | Some n -> 1 + n#length
  method visit (v : visitor) : unit = v#on_node (self :> node)
end
and visitor = object
  method on_node (n : node) = Printf.printf "node %d of %d\n" n#value n#length
end

class ['observer] subject = object (self)
  val mutable observers : 'observer list = []
  method add o = observers <- o :: observers
  method fire = List.iter (fun (o : < notify : string -> unit; .. >) -> o#notify "fired") observers
  initializer ignore self
end

let () =
  let head = new node 1 in
  ignore head#grow#grow;
  head#visit (new visitor);
  let s = new subject in
  s#add (object method notify = print_endline end);
  s#fire
