(* Monomorphic sends: accessors, inherited methods, super and recursion. *)
let rounds = 1500

class counter = object (self)
  val mutable count = 0
  method count = count
  method step = 1
  method add amount = count <- (count + amount) mod 1_000_003
  method tick = self#add self#step
end

class double_counter = object
  inherit counter as super
  method! step = super#step + 1
end

class meter = object (self)
  inherit double_counter
  method record value = self#tick; self#add (value mod 7)
  method fib n = if n < 2 then n else self#fib (n - 1) + self#fib (n - 2)
end

let () =
  let meter = new meter and total = ref 0 in
  for _ = 1 to rounds do
    for i = 1 to 1000 do meter#record i done;
    total := (!total + meter#fib 15 + meter#count) mod 1_000_003
  done;
  Printf.printf "count %d\ntotal %d\n" meter#count !total
