(* A module can be shadowed by a larger one, but an int takes no messages. *)
module Int = struct
  include Int
  let double n = n * 2
end

let n = Int.double 21

let () =
  print_int n;
  print_int n#double
