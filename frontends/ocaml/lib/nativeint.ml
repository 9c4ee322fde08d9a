(* Boxed 64-bit integers. *)

type t = nativeint

external neg : nativeint -> nativeint = "%nativeint_neg"
external add : nativeint -> nativeint -> nativeint = "%nativeint_add"
external sub : nativeint -> nativeint -> nativeint = "%nativeint_sub"
external mul : nativeint -> nativeint -> nativeint = "%nativeint_mul"
external div : nativeint -> nativeint -> nativeint = "%nativeint_div"
external rem : nativeint -> nativeint -> nativeint = "%nativeint_mod"
external logand : nativeint -> nativeint -> nativeint = "%nativeint_and"
external logor : nativeint -> nativeint -> nativeint = "%nativeint_or"
external logxor : nativeint -> nativeint -> nativeint = "%nativeint_xor"
external shift_left : nativeint -> int -> nativeint = "%nativeint_lsl"
external shift_right : nativeint -> int -> nativeint = "%nativeint_asr"
external shift_right_logical : nativeint -> int -> nativeint = "%nativeint_lsr"
external of_int : int -> nativeint = "%nativeint_of_int"
external to_int : nativeint -> int = "%nativeint_to_int"
external of_float : float -> nativeint = "caml_nativeint_of_float"
external to_float : nativeint -> float = "caml_nativeint_to_float"
external of_string : string -> nativeint = "caml_nativeint_of_string"
external of_int32 : int32 -> nativeint = "%nativeint_of_int32"
external to_int32 : nativeint -> int32 = "%nativeint_to_int32"

open struct
  external format : string -> t -> string = "caml_nativeint_format"
  external mix : int -> int -> int -> t -> int = "caml_hash"
end

let size = 64
let zero = 0n
let one = 1n
let minus_one = -1n
let max_int = 0x7FFFFFFFFFFFFFFFn
let min_int = 0x8000000000000000n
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
let unsigned_to_int n = if n < zero || n > 0x3FFFFFFFFFFFFFFFn then None else Some (to_int n)

(* Halving the dividend makes signed division safe, and leaves the quotient at most one short. *)
let unsigned_div n d =
  let estimate = if d < zero then zero else shift_left (div (shift_right_logical n 1) d) 1 in
  if unsigned_compare (sub n (mul estimate d)) d >= 0 then succ estimate else estimate

let unsigned_rem n d = sub n (mul (unsigned_div n d) d)
