(* Unicode scalar values. *)

type t = int [@@abstract]

open struct
  external format_int : string -> int -> string = "caml_format_int"
end

let min : t = 0
let max : t = 0x10FFFF
let bom : t = 0xFEFF
let rep : t = 0xFFFD

let succ (u : t) : t =
  if u = 0xD7FF then 0xE000 else if u = max then invalid_arg "U+10FFFF has no successor" else u + 1

let pred (u : t) : t =
  if u = 0xE000 then 0xD7FF else if u = min then invalid_arg "U+0000 has no predecessor" else u - 1

let is_valid (n : int) = (0 <= n && n <= 0xD7FF) || (0xE000 <= n && n <= max)
let of_int (n : int) : t = if is_valid n then n else invalid_arg (format_int "%X" n ^ " is not a Unicode scalar value")
let unsafe_of_int (n : int) : t = n
let to_int (u : t) : int = u
let is_char (u : t) = u < 256
let of_char c : t = int_of_char c

let to_char (u : t) =
  if is_char u then char_of_int u else invalid_arg ("U+" ^ format_int "%04X" u ^ " is not a latin1 character")

let equal (a : t) (b : t) = a = b
let compare (a : t) (b : t) = compare a b
let utf_8_byte_length (u : t) = if u < 0x80 then 1 else if u < 0x800 then 2 else if u < 0x10000 then 3 else 4
let utf_16_byte_length (u : t) = if u < 0x10000 then 2 else 4
