(* Mutable byte sequences. String is this module seen through immutable types. *)

type t = bytes

external length : bytes -> int = "%bytes_length"
external get : bytes -> int -> char = "%bytes_safe_get"
external set : bytes -> int -> char -> unit = "%bytes_safe_set"
external unsafe_get : bytes -> int -> char = "%bytes_unsafe_get"
external unsafe_set : bytes -> int -> char -> unit = "%bytes_unsafe_set"
external create : int -> bytes = "caml_create_bytes"
external unsafe_to_string : bytes -> string = "%bytes_to_string"
external unsafe_of_string : string -> bytes = "%bytes_of_string"
external unsafe_blit : bytes -> int -> bytes -> int -> int -> unit = "caml_blit_bytes"
external unsafe_blit_string : string -> int -> bytes -> int -> int -> unit = "caml_blit_bytes"
external unsafe_fill : bytes -> int -> int -> char -> unit = "caml_fill_bytes"

open struct
  external int32_of_int : int -> int32 = "%int32_of_int"
  external int32_to_int : int32 -> int = "%int32_to_int"

  let check name b at n = if at < 0 || n < 0 || at > length b - n then invalid_arg name
  let found = function Some i -> i | None -> raise Not_found
  let rec forwards b i c = if i >= length b then None else if get b i = c then Some i else forwards b (i + 1) c
  let rec backwards b i c = if i < 0 then None else if get b i = c then Some i else backwards b (i - 1) c
end

let empty = create 0
let make n c = let b = create n in unsafe_fill b 0 n c; b
let init n f = let b = create n in for i = 0 to n - 1 do set b i (f i) done; b
let sub b at n = check "String.sub / Bytes.sub" b at n; let part = create n in unsafe_blit b at part 0 n; part
let copy b = sub b 0 (length b)
let of_string s = copy (unsafe_of_string s)
let to_string b = unsafe_to_string (copy b)
let sub_string b at n = unsafe_to_string (sub b at n)
let fill b at n c = check "String.fill / Bytes.fill" b at n; unsafe_fill b at n c
let blit a from b at n = check "Bytes.blit" a from n; check "Bytes.blit" b at n; unsafe_blit a from b at n

let blit_string s from b at n =
  check "String.blit / Bytes.blit_string" (unsafe_of_string s) from n;
  check "String.blit / Bytes.blit_string" b at n;
  unsafe_blit_string s from b at n

let extend b left right =
  let plus x y = if (x + y) lxor x < 0 && (x + y) lxor y < 0 then invalid_arg "Bytes.extend" else x + y in
  let wider = create (plus (plus (length b) left) right) in
  let from = max 0 (-left) and at = max 0 left in
  let n = min (length b - from) (length wider - at) in
  if n > 0 then unsafe_blit b from wider at n;
  wider

let cat a b = unsafe_of_string (unsafe_to_string a ^ unsafe_to_string b)

let concat separator = function
  | [] -> empty
  | first :: rest ->
      let rec size n = function [] -> n | b :: rest -> size (n + length separator + length b) rest in
      let whole = create (size (length first) rest) in
      let put at b = unsafe_blit b 0 whole at (length b); at + length b in
      let rec place at = function [] -> whole | b :: rest -> place (put (put at separator) b) rest in
      place (put 0 first) rest

let iter (f : char -> unit) b = for i = 0 to length b - 1 do f (get b i) done
let iteri (f : int -> char -> unit) b = for i = 0 to length b - 1 do f i (get b i) done
let map f b = if length b = 0 then b else init (length b) (fun i -> f (get b i))
let mapi f b = if length b = 0 then b else init (length b) (fun i -> f i (get b i))

let fold_left f acc b =
  let rec from i acc = if i = length b then acc else from (i + 1) (f acc (get b i)) in
  from 0 acc

let fold_right f b acc =
  let rec from i acc = if i < 0 then acc else from (i - 1) (f (get b i) acc) in
  from (length b - 1) acc

let exists p b =
  let rec from i = i < length b && (p (get b i) || from (i + 1)) in
  from 0

let for_all p b = not (exists (fun c -> not (p c)) b)

let trim b =
  let blank i = match get b i with ' ' | '\012' | '\n' | '\r' | '\t' -> true | _ -> false in
  let rec start i = if i < length b && blank i then start (i + 1) else i in
  let first = start 0 in
  let rec stop i = if i > first && blank (i - 1) then stop (i - 1) else i in
  sub b first (stop (length b) - first)

let escaped b =
  let escape = function '"' -> "\\\"" | '\'' -> "'" | c -> Char.escaped c in
  concat empty (fold_right (fun c parts -> unsafe_of_string (escape c) :: parts) b [])

let index_opt b c = forwards b 0 c
let index b c = found (index_opt b c)
let rindex_opt b c = backwards b (length b - 1) c
let rindex b c = found (rindex_opt b c)
let contains b c = index_opt b c <> None
let index_from b i c = check "String.index_from / Bytes.index_from" b i 0; found (forwards b i c)
let index_from_opt b i c = check "String.index_from_opt / Bytes.index_from_opt" b i 0; forwards b i c
let rindex_from b i c = check "String.rindex_from / Bytes.rindex_from" b (i + 1) 0; found (backwards b i c)
let rindex_from_opt b i c = check "String.rindex_from_opt / Bytes.rindex_from_opt" b (i + 1) 0; backwards b i c
let contains_from b i c = check "String.contains_from / Bytes.contains_from" b i 0; forwards b i c <> None
let rcontains_from b i c = check "String.rcontains_from / Bytes.rcontains_from" b i 1; backwards b i c <> None
let uppercase_ascii b = map Char.uppercase_ascii b
let lowercase_ascii b = map Char.lowercase_ascii b
let capitalize_ascii b = mapi (fun i c -> if i = 0 then Char.uppercase_ascii c else c) b
let uncapitalize_ascii b = mapi (fun i c -> if i = 0 then Char.lowercase_ascii c else c) b
let compare (a : t) b = compare a b
let equal (a : t) b = a = b
let starts_with ~prefix b = length prefix <= length b && sub b 0 (length prefix) = prefix
let ends_with ~suffix b = length suffix <= length b && sub b (length b - length suffix) (length suffix) = suffix

let split_on_char separator b =
  let rec before stop parts =
    match backwards b (stop - 1) separator with
    | None -> sub b 0 stop :: parts
    | Some i -> before i (sub b (i + 1) (stop - i - 1) :: parts)
  in
  before (length b) []

let to_seq b = Seq.init (length b) (fun i -> get b i)
let to_seqi b = Seq.init (length b) (fun i -> (i, get b i))

let of_seq seq =
  let n, chars = Seq.fold_left (fun (n, chars) c -> (n + 1, c :: chars)) (0, []) seq in
  let b = create n in
  let rec place i = function [] -> b | c :: rest -> set b i c; place (i - 1) rest in
  place (n - 1) chars

open struct
  let signed bits n = (n lsl (63 - bits)) asr (63 - bits)
  let position ~big size i = if big then size - 1 - i else i

  let read ~big size b at =
    check "index out of bounds" b at size;
    let n = ref 0 in
    for i = 0 to size - 1 do n := !n lor (Char.code (get b (at + position ~big size i)) lsl (8 * i)) done;
    !n

  let write ~big size b at n =
    check "index out of bounds" b at size;
    for i = 0 to size - 1 do set b (at + position ~big size i) (Char.unsafe_chr ((n asr (8 * i)) land 255)) done
end

let get_uint8 b at = Char.code (get b at)
let get_int8 b at = signed 8 (get_uint8 b at)
let get_uint16_le b at = read ~big:false 2 b at
let get_uint16_be b at = read ~big:true 2 b at
let get_int16_le b at = signed 16 (get_uint16_le b at)
let get_int16_be b at = signed 16 (get_uint16_be b at)
let get_int32_le b at = int32_of_int (read ~big:false 4 b at)
let get_int32_be b at = int32_of_int (read ~big:true 4 b at)
let set_uint8 b at n = write ~big:false 1 b at n
let set_int8 = set_uint8
let set_uint16_le b at n = write ~big:false 2 b at n
let set_uint16_be b at n = write ~big:true 2 b at n
let set_int16_le = set_uint16_le
let set_int16_be = set_uint16_be
let set_int32_le b at n = write ~big:false 4 b at (int32_to_int n)
let set_int32_be b at n = write ~big:true 4 b at (int32_to_int n)
