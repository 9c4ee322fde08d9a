class animal = object method name = "animal" end
class dog = object inherit animal method! name = "dog" method bark = "woof" end
type 'a producer = { make : unit -> 'a }

let names (animals : animal list) = String.concat " " (List.map (fun a -> a#name) animals)
let as_animal x = (x :> animal)
let feed (a : animal) = a#name

let () =
  let dogs = [ new dog; new dog ] in
  print_endline (names (dogs :> animal list));
  print_endline (names [ as_animal (new dog); as_animal (object method name = "cat" method purr = () end) ]);
  print_endline ((feed : animal -> string :> dog -> string) (new dog));
  print_endline (({ make = (fun () -> new dog) } :> animal producer).make ())#name
