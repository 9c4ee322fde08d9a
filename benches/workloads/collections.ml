(* Indexing arrays, counting in a hash table, and sorting with a function. *)
let rounds = 250

let primes_below limit =
  let composite = Array.make limit false and primes = ref [] in
  for n = 2 to limit - 1 do
    if not composite.(n) then begin
      primes := n :: !primes;
      let multiple = ref (n * n) in
      while !multiple < limit do
        composite.(!multiple) <- true;
        multiple := !multiple + n
      done
    end
  done;
  List.rev !primes

let () =
  let seed = ref 1 and primes = ref 0 and checksum = ref 0 in
  for _ = 1 to rounds do
    primes := !primes + List.length (primes_below 5000);
    let counts = Hashtbl.create 16 in
    for _ = 1 to 5000 do
      seed := (!seed * 75 + 74) mod 65_537;
      let key = !seed mod 500 * 13 in
      Hashtbl.replace counts key (Option.value (Hashtbl.find_opt counts key) ~default:0 + 1)
    done;
    Hashtbl.fold (fun key _ keys -> key :: keys) counts []
    |> List.sort (fun a b -> b - a)
    |> List.iter (fun key -> checksum := (!checksum * 31 + Hashtbl.find counts key) mod 1_000_003)
  done;
  Printf.printf "primes %d\nchecksum %d\n" !primes !checksum
