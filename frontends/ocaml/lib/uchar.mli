(* What programs see of uchar.ml. *)

type t

val min : t
val max : t
val bom : t
val rep : t
val succ : t -> t
val pred : t -> t
val is_valid : int -> bool
val of_int : int -> t
val unsafe_of_int : int -> t
val to_int : t -> int
val is_char : t -> bool
val of_char : char -> t
val to_char : t -> char
val equal : t -> t -> bool
val compare : t -> t -> int
val utf_8_byte_length : t -> int
val utf_16_byte_length : t -> int
