class ['a] stack = object (self)
  val mutable items : 'a list = []
  method push x = items <- x :: items
  method fold : 'b. ('b -> 'a -> 'b) -> 'b -> 'b = fun f start -> List.fold_left f start items
  method size = self#fold (fun n _ -> n + 1) 0
end

class type printable = object method print : unit end

class ['a] printer (item : 'a) = object
  constraint 'a = #printable
  method run = item#print
end

class virtual comparable = object (_ : 'self) method virtual less : 'self -> bool end

class money (amount : int) = object (_ : 'self)
  inherit comparable
  val amount = amount
  method amount = amount
  method less (other : 'self) = amount < other#amount
  method times k = {< amount = k * amount >}
  method print = Printf.printf "$%d\n" amount
end

let least (a : #comparable) b = if a#less b then a else b

let () =
  let s = new stack in
  List.iter s#push [ "a"; "b" ];
  Printf.printf "%s %d\n" (s#fold ( ^ ) "") s#size;
  (new printer (least ((new money 3)#times 5) (new money 9)))#run
