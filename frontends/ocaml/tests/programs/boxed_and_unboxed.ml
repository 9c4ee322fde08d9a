type colour = Red | Rgb of int * int * int | Named of string
type metres = Metres of int [@@unboxed]
type vector = { dx : float; dy : float }

let show name v =
  let v = Obj.repr v in
  if Obj.is_int v then Printf.printf "%s: unboxed %d\n" name (Obj.obj v)
  else Printf.printf "%s: tag %d, size %d\n" name (Obj.tag v) (Obj.size v)

let () =
  show "char" 'a'; show "true" true; show "constant" Red; show "first" (Rgb (1, 2, 3)); show "second" (Named "x");
  show "unboxed" (Metres 3); show "float" 1.5; show "floats" { dx = 1.; dy = 2. }; show "array" [| 1.; 2.; 3. |];
  show "string" "eight ch"; show "int64" 1L; show "tag" (`Some 1); show "lazy" (lazy (print_string ""));
  show "exception" Not_found; show "raised" (Failure "x"); show "object" (object val a = 1 method a = a end);
  Printf.printf "%d %d\n" (Obj.tag (Obj.repr show)) (Obj.reachable_words (Obj.repr (List.init 3 string_of_int)))
