type t = Leaf | Node of t * int * t

let () =
  List.iter (Printf.printf "%d ")
    Hashtbl.[ hash 0; hash (-1); hash max_int; hash "hello"; hash 1.5; hash (1, "a"); hash [ 1; 2; 3 ]; hash `Tag;
              hash (Node (Leaf, 1, Leaf)); hash 7l; hash (-7L); hash [| 1.; 2. |]; hash (List.init 50 Fun.id); hash () ];
  let table = Hashtbl.create 4 in
  List.iteri (fun i word -> Hashtbl.replace table word i) (String.split_on_char ' ' "the order of a table is that of its hashes");
  Hashtbl.iter (Printf.printf "\n%s=%d") table;
  print_newline ()
