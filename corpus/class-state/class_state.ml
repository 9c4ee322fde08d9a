(* A let before `object` is evaluated once for the class. *)
class vehicle =
  let count = ref 0 in
  object
    method count = !count
    method add = incr count
  end

class bike = object inherit vehicle end

let () =
  (new bike)#add;
  let parent = (new vehicle)#count and child = (new bike)#count in
  Printf.printf "vehicle: %d, bike: %d\n" parent child;
  Printf.printf "answer: %s\n" (if parent = child then "yes, a let in the class is" else "no")
