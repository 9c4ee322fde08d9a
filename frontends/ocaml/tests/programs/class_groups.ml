class virtual ['a] sequence = object (self)
  method virtual head : 'a option
  method virtual tail : 'a sequence
  method prepend x = (new cons x (self :> 'a sequence) : 'a sequence)
  method to_list = match self#head with None -> [] | Some x -> x :: self#tail#to_list
end
and ['a] nil = object inherit ['a] sequence method head = None method tail = failwith "tail" end
and ['a] cons x rest = object inherit ['a] sequence method head = Some x method tail = rest end

class type numeral = object method fold : ('a -> 'a) -> 'a -> 'a end
class zero = object (_ : #numeral) method fold _ x = x end
class next (n : numeral) = object (_ : #numeral) method fold f x = n#fold f (f x) end
class late = object method reset = {< count = 0 >} val count = 5 method count = count end

let () =
  List.iter print_int (((new nil)#prepend 2)#prepend 1)#to_list;
  let two = new next (new next (new zero)) in
  Printf.printf " %d %s %d\n" (two#fold succ 0) (two#fold (( ^ ) "a") "") (new late)#reset#count
