(* Building, joining, splitting, slicing and scanning strings, and using them as keys. *)
let rounds = 2500
let syllables = [| "ka"; "lo"; "mi"; "ren"; "tu"; "sha"; "vel"; "o" |]

let () =
  let seed = ref 1 and counts = Hashtbl.create 16 and checksum = ref 0 in
  let next_word _ =
    seed := (!seed * 75 + 74) mod 65_537;
    syllables.(!seed mod 8) ^ syllables.(!seed / 8 mod 8) ^ string_of_int (!seed mod 100)
  in
  let count word =
    let key = String.uppercase_ascii (String.sub word 0 3) ^ String.make 1 word.[String.length word - 1] in
    Hashtbl.replace counts key (Option.value (Hashtbl.find_opt counts key) ~default:0 + 1);
    if String.starts_with ~prefix:"ka" word then checksum := !checksum + String.length word
  in
  for _ = 1 to rounds do
    let line = String.concat " " (List.init 100 next_word) in
    List.iter count (String.split_on_char ' ' line);
    String.iter (fun c -> checksum := (!checksum * 31 + Char.code c) mod 1_000_003) line
  done;
  Printf.printf "keys %d %d\nchecksum %d\n" (Hashtbl.length counts) (Hashtbl.find counts "KAL0") !checksum
