let say text value = print_endline text; value

class base n =
  let doubled = say "base let" (2 * n) in
  object
    val a = say "base val" doubled
    initializer Printf.printf "base initializer %d\n" a
  end

class derived =
  let shared = say "class let" (ref 0) in
  fun n -> object (self)
    initializer print_endline "first initializer"
    val b = say "derived val" n
    inherit base (say "argument" n)
    method sum = a + b + !shared
    initializer incr shared; Printf.printf "last initializer %d\n" self#sum
  end

class earlier = object method who = "earlier" end
class order = object method who = "own" inherit! earlier end

let local greeting =
  let module M = struct class greeter name = object method greet = greeting ^ name end end in
  object inherit M.greeter "you" end

let () =
  print_endline "start";
  ignore (new derived 1);
  ignore (Oo.copy (new derived 2));
  List.iter print_endline [ (new order)#who; (local "hi ")#greet; (local "bye ")#greet ]
