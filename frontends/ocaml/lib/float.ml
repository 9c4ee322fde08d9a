(* Double-precision floating-point numbers. *)

type t = float
type fpclass = Stdlib.fpclass = FP_normal | FP_subnormal | FP_zero | FP_infinite | FP_nan

external neg : float -> float = "%negfloat"
external abs : float -> float = "%absfloat"
external add : float -> float -> float = "%addfloat"
external sub : float -> float -> float = "%subfloat"
external mul : float -> float -> float = "%mulfloat"
external div : float -> float -> float = "%divfloat"
external sqrt : float -> float = "caml_sqrt_float"
external cbrt : float -> float = "caml_cbrt_float"
external exp : float -> float = "caml_exp_float"
external exp2 : float -> float = "caml_exp2_float"
external log : float -> float = "caml_log_float"
external log10 : float -> float = "caml_log10_float"
external log2 : float -> float = "caml_log2_float"
external expm1 : float -> float = "caml_expm1_float"
external log1p : float -> float = "caml_log1p_float"
external cos : float -> float = "caml_cos_float"
external sin : float -> float = "caml_sin_float"
external tan : float -> float = "caml_tan_float"
external acos : float -> float = "caml_acos_float"
external asin : float -> float = "caml_asin_float"
external atan : float -> float = "caml_atan_float"
external cosh : float -> float = "caml_cosh_float"
external sinh : float -> float = "caml_sinh_float"
external tanh : float -> float = "caml_tanh_float"
external acosh : float -> float = "caml_acosh_float"
external asinh : float -> float = "caml_asinh_float"
external atanh : float -> float = "caml_atanh_float"
external trunc : float -> float = "caml_trunc_float"
external round : float -> float = "caml_round_float"
external ceil : float -> float = "caml_ceil_float"
external floor : float -> float = "caml_floor_float"
external rem : float -> float -> float = "caml_fmod_float"
external pow : float -> float -> float = "caml_power_float"
external atan2 : float -> float -> float = "caml_atan2_float"
external hypot : float -> float -> float = "caml_hypot_float"
external copy_sign : float -> float -> float = "caml_copysign_float"
external next_after : float -> float -> float = "caml_nextafter_float"
external fma : float -> float -> float -> float = "caml_fma_float"
external of_int : int -> float = "%floatofint"
external to_int : float -> int = "%intoffloat"

let zero = 0.
let one = 1.
let minus_one = -1.
let pi = 3.141592653589793
let infinity = infinity
let neg_infinity = neg_infinity
let nan = nan
let quiet_nan = nan
let max_float = max_float
let min_float = min_float
let epsilon = epsilon_float
let succ x = next_after x infinity
let pred x = next_after x neg_infinity
let is_nan (x : t) = x <> x
let is_finite x = x -. x = 0.
let is_infinite x = abs x = infinity
let is_integer x = is_finite x && trunc x = x
let sign_bit x = copy_sign 1. x < 0.
let of_string = float_of_string
let of_string_opt = float_of_string_opt
let to_string = string_of_float
let classify_float = classify_float
let frexp = frexp
let ldexp = ldexp
let modf = modf
let compare (a : t) b = compare a b
let equal a b = compare a b = 0

let min_max a b =
  if is_nan a || is_nan b then (nan, nan) else if a < b || (a = b && sign_bit a) then (a, b) else (b, a)

let min_max_num a b = if is_nan a then (b, b) else if is_nan b then (a, a) else min_max a b
let min a b = fst (min_max a b)
let max a b = snd (min_max a b)
let min_num a b = fst (min_max_num a b)
let max_num a b = snd (min_max_num a b)

open struct
  external mix : int -> int -> int -> t -> int = "caml_hash"
end

let seeded_hash seed x = mix 10 100 seed x
let hash x = seeded_hash 0 x

module Array : sig
  type t = floatarray

  val length : t -> int
  val get : t -> int -> float
  val set : t -> int -> float -> unit
  val unsafe_get : t -> int -> float
  val unsafe_set : t -> int -> float -> unit
  val make : int -> float -> t
  val create : int -> t
  val init : int -> (int -> float) -> t
  val append : t -> t -> t
  val concat : t list -> t
  val sub : t -> int -> int -> t
  val copy : t -> t
  val fill : t -> int -> int -> float -> unit
  val blit : t -> int -> t -> int -> int -> unit
  val to_list : t -> float list
  val of_list : float list -> t
  val iter : (float -> unit) -> t -> unit
  val iteri : (int -> float -> unit) -> t -> unit
  val map : (float -> float) -> t -> t
  val mapi : (int -> float -> float) -> t -> t
  val fold_left : ('a -> float -> 'a) -> 'a -> t -> 'a
  val fold_right : (float -> 'a -> 'a) -> t -> 'a -> 'a
  val for_all : (float -> bool) -> t -> bool
  val exists : (float -> bool) -> t -> bool
  val mem : float -> t -> bool
  val sort : (float -> float -> int) -> t -> unit
  val stable_sort : (float -> float -> int) -> t -> unit
end = struct
  type t = floatarray

  external view : t -> float array = "%identity"
  external hide : float array -> t = "%identity"
  external view_all : t list -> float array list = "%identity"

  let length a = Array.length (view a)
  let check name a at n = if at < 0 || n < 0 || at > length a - n then invalid_arg ("Float.Array." ^ name)
  let get a i = Array.get (view a) i
  let set a i x = Array.set (view a) i x
  let unsafe_get = get
  let unsafe_set = set
  let make n x = hide (Array.make n x)
  let create n = if n < 0 then invalid_arg "Float.Array.create" else make n 0.
  let init n f = if n < 0 then invalid_arg "Float.Array.init" else hide (Array.init n f)
  let append a b = hide (Array.append (view a) (view b))
  let concat arrays = hide (Array.concat (view_all arrays))
  let sub a at n = check "sub" a at n; hide (Array.sub (view a) at n)
  let copy a = hide (Array.copy (view a))
  let fill a at n x = check "fill" a at n; Array.fill (view a) at n x
  let blit a from b at n = check "blit" a from n; check "blit" b at n; Array.blit (view a) from (view b) at n
  let to_list a = Array.to_list (view a)
  let of_list l = hide (Array.of_list l)
  let map f a = hide (Array.map f (view a))
  let mapi f a = hide (Array.mapi f (view a))
  let fold_left f acc a = Array.fold_left f acc (view a)
  let fold_right f a acc = Array.fold_right f (view a) acc
  let mem x a = Array.mem x (view a)
  let iter f a = Array.iter f (view a)
  let iteri f a = Array.iteri f (view a)
  let for_all f a = Array.for_all f (view a)
  let exists f a = Array.exists f (view a)
  let sort f a = Array.sort f (view a)
  let stable_sort f a = Array.stable_sort f (view a)
end
