(* Boxed 64-bit integers. *)

type t = int64

external neg : int64 -> int64 = "%int64_neg"
external add : int64 -> int64 -> int64 = "%int64_add"
external sub : int64 -> int64 -> int64 = "%int64_sub"
external mul : int64 -> int64 -> int64 = "%int64_mul"
external div : int64 -> int64 -> int64 = "%int64_div"
external rem : int64 -> int64 -> int64 = "%int64_mod"
external logand : int64 -> int64 -> int64 = "%int64_and"
external logor : int64 -> int64 -> int64 = "%int64_or"
external logxor : int64 -> int64 -> int64 = "%int64_xor"
external shift_left : int64 -> int -> int64 = "%int64_lsl"
external shift_right : int64 -> int -> int64 = "%int64_asr"
external shift_right_logical : int64 -> int -> int64 = "%int64_lsr"
external of_int : int -> int64 = "%int64_of_int"
external to_int : int64 -> int = "%int64_to_int"
external of_float : float -> int64 = "caml_int64_of_float"
external to_float : int64 -> float = "caml_int64_to_float"
external of_string : string -> int64 = "caml_int64_of_string"
external bits_of_float : float -> int64 = "caml_int64_bits_of_float"
external float_of_bits : int64 -> float = "caml_int64_float_of_bits"
external of_int32 : int32 -> int64 = "%int64_of_int32"
external to_int32 : int64 -> int32 = "%int64_to_int32"
external of_nativeint : nativeint -> int64 = "%int64_of_nativeint"
external to_nativeint : int64 -> nativeint = "%int64_to_nativeint"

open struct
  external format : string -> t -> string = "caml_int64_format"
  external mix : int -> int -> int -> t -> int = "caml_hash"
end

let zero = 0L
let one = 1L
let minus_one = -1L
let max_int = 0x7FFFFFFFFFFFFFFFL
let min_int = 0x8000000000000000L
let succ n = add n one
let pred n = sub n one
let abs n = if n < zero then neg n else n
let lognot n = logxor n minus_one
let to_string n = format "%d" n
let of_string_opt s = try Some (of_string s) with Failure _ -> None
let compare (a : t) b = compare a b
let equal (a : t) b = a = b
let min (a : t) b = min a b
let max (a : t) b = max a b
let seeded_hash seed n = mix 10 100 seed n
let hash n = seeded_hash 0 n
let unsigned_compare a b = compare (logxor a min_int) (logxor b min_int)
let unsigned_to_int n = if n < zero || n > 0x3FFFFFFFFFFFFFFFL then None else Some (to_int n)

(* Halving the dividend makes signed division safe, and leaves the quotient at most one short. *)
let unsigned_div n d =
  let estimate = if d < zero then zero else shift_left (div (shift_right_logical n 1) d) 1 in
  if unsigned_compare (sub n (mul estimate d)) d >= 0 then succ estimate else estimate

let unsigned_rem n d = sub n (mul (unsigned_div n d) d)
