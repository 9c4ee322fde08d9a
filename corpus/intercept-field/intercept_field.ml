(* Override the reader, then read the field both ways. *)
class account =
  object
    val balance = 10
    method balance = balance
    method doubled = balance * 2
  end

let seen = ref 0
let account = object inherit account as super method! balance = incr seen; super#balance end

let () =
  ignore account#balance;
  let outside = !seen in
  ignore account#doubled;
  let inside = !seen - outside in
  Printf.printf "reads seen: %d from outside, %d from inside\n" outside inside;
  Printf.printf "answer: %s\n" (if inside > 0 then "yes" else if outside > 0 then "only through accessors" else "no")
