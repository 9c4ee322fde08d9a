let pp_pair out (a, b) = Printf.fprintf out "(%d, %s)" a b
let log level = Printf.ksprintf (fun s -> print_endline (level ^ s))
let template : (int -> string, unit, string) format = "<%03d>"

let () =
  Printf.printf "%5d|%-5d|%05d|%+d|%x|%#X|%o|%u\n" 42 42 42 42 255 255 8 (-1);
  Printf.printf "%s|%8s|%-8s|%S|%c|%C|%b|%%\n" "a" "right" "left" "q\"\n" 'c' '\t' true;
  Printf.printf "%f|%.2f|%8.3f|%e|%g|%g|%F|%h\n" 3.14159 2.675 (-1.5) 12345.678 0.0001 1e20 2. 1.5;
  Printf.printf "%*d|%.*f|%ld|%Lx|%nd\n" 4 7 1 2.25 5l (-1L) 9n;
  Printf.printf "%a %t\n%!" pp_pair (1, "x") (fun out -> output_string out "thunk");
  log "info: " "%d %s" 1 (Printf.sprintf template 5);
  Printf.printf ("%d" ^^ "-%s\n") 1 "joined";
  Format.printf "@[<v 2>list:@,%a@]@." (Format.pp_print_list Format.pp_print_int) [ 1; 2 ];
  List.iter (fun x -> print_float x; print_char ' ') [ 1.; 0.1 +. 0.2; 1e100; -0.; infinity; 123456789012345. ];
  print_newline ()
