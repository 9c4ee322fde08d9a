(* Bytes seen as characters. *)

type t = char

external code : char -> int = "%identity"
external unsafe_chr : int -> char = "%identity"

open struct
  external mix : int -> int -> int -> char -> int = "caml_hash"
  external create : int -> bytes = "caml_create_bytes"
  external set : bytes -> int -> char -> unit = "%bytes_safe_set"
  external freeze : bytes -> string = "%bytes_to_string"
  external format_int : string -> int -> string = "caml_format_int"
end

let chr n = if n < 0 || n > 255 then invalid_arg "Char.chr" else unsafe_chr n

let escaped = function
  | '\'' -> "\\'"
  | '\\' -> "\\\\"
  | '\n' -> "\\n"
  | '\t' -> "\\t"
  | '\r' -> "\\r"
  | '\b' -> "\\b"
  | ' ' .. '~' as c -> let b = create 1 in set b 0 c; freeze b
  | c -> "\\" ^ format_int "%03d" (code c)

let lowercase_ascii = function 'A' .. 'Z' as c -> unsafe_chr (code c + 32) | c -> c
let uppercase_ascii = function 'a' .. 'z' as c -> unsafe_chr (code c - 32) | c -> c
let compare a b = code a - code b
let equal (a : t) b = a = b
let seeded_hash seed c = mix 10 100 seed c
let hash c = seeded_hash 0 c
