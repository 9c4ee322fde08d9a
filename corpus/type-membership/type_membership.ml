(* A robot quacks, but does not inherit from duck. *)
class duck = object method quack = "quack" end
class robot = object method quack = "beep" end

let pond : duck list = [ new duck; new robot ]

let () =
  let sounds = List.map (fun (each : duck) -> each#quack) pond in
  Printf.printf "a duck list says: %s\n" (String.concat ", " sounds);
  Printf.printf "answer: %s\n" (if List.mem (new robot)#quack sounds then "its methods" else "its ancestors")
