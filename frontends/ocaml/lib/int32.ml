(* Boxed 32-bit integers. *)

type t = int32

external neg : int32 -> int32 = "%int32_neg"
external add : int32 -> int32 -> int32 = "%int32_add"
external sub : int32 -> int32 -> int32 = "%int32_sub"
external mul : int32 -> int32 -> int32 = "%int32_mul"
external div : int32 -> int32 -> int32 = "%int32_div"
external rem : int32 -> int32 -> int32 = "%int32_mod"
external logand : int32 -> int32 -> int32 = "%int32_and"
external logor : int32 -> int32 -> int32 = "%int32_or"
external logxor : int32 -> int32 -> int32 = "%int32_xor"
external shift_left : int32 -> int -> int32 = "%int32_lsl"
external shift_right : int32 -> int -> int32 = "%int32_asr"
external shift_right_logical : int32 -> int -> int32 = "%int32_lsr"
external of_int : int -> int32 = "%int32_of_int"
external to_int : int32 -> int = "%int32_to_int"
external of_float : float -> int32 = "caml_int32_of_float"
external to_float : int32 -> float = "caml_int32_to_float"
external of_string : string -> int32 = "caml_int32_of_string"
external bits_of_float : float -> int32 = "caml_int32_bits_of_float"
external float_of_bits : int32 -> float = "caml_int32_float_of_bits"

open struct
  external format : string -> t -> string = "caml_int32_format"
  external mix : int -> int -> int -> t -> int = "caml_hash"
end

let zero = 0l
let one = 1l
let minus_one = -1l
let max_int = 0x7FFFFFFFl
let min_int = 0x80000000l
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
let unsigned_to_int n = Some (to_int n land 0xFFFFFFFF)

(* Halving the dividend makes signed division safe, and leaves the quotient at most one short. *)
let unsigned_div n d =
  let estimate = if d < zero then zero else shift_left (div (shift_right_logical n 1) d) 1 in
  if unsigned_compare (sub n (mul estimate d)) d >= 0 then succ estimate else estimate

let unsigned_rem n d = sub n (mul (unsigned_div n d) d)
