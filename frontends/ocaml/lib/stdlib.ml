(* The module that every program opens. It is typed at every start, so it stays small. *)

type 'a ref = { mutable contents : 'a }
type ('a, 'b) result = Ok of 'a | Error of 'b
type fpclass = FP_normal | FP_subnormal | FP_zero | FP_infinite | FP_nan
type in_channel
type out_channel
type ('a, 'b, 'c, 'd) format4 = ('a, 'b, 'c, 'c, 'c, 'd) format6
type ('a, 'b, 'c) format = ('a, 'b, 'c, 'c) format4

exception Exit

external raise : exn -> 'a = "%raise"
external raise_notrace : exn -> 'a = "%raise"
external ( = ) : 'a -> 'a -> bool = "%equal"
external ( <> ) : 'a -> 'a -> bool = "%notequal"
external ( < ) : 'a -> 'a -> bool = "%lessthan"
external ( > ) : 'a -> 'a -> bool = "%greaterthan"
external ( <= ) : 'a -> 'a -> bool = "%lessequal"
external ( >= ) : 'a -> 'a -> bool = "%greaterequal"
external compare : 'a -> 'a -> int = "%compare"
external min : 'a -> 'a -> 'a = "%min"
external max : 'a -> 'a -> 'a = "%max"
external ( == ) : 'a -> 'a -> bool = "%eq"
external ( != ) : 'a -> 'a -> bool = "%noteq"
external not : bool -> bool = "%boolnot"
external ( && ) : bool -> bool -> bool = "%sequand"
external ( || ) : bool -> bool -> bool = "%sequor"
external ( |> ) : 'a -> ('a -> 'b) -> 'b = "%revapply"
external ( @@ ) : ('a -> 'b) -> 'a -> 'b = "%apply"
external ignore : 'a -> unit = "%ignore"
external fst : 'a * 'b -> 'a = "%field0"
external snd : 'a * 'b -> 'b = "%field1"
external ref : 'a -> 'a ref = "%makemutable"
external ( ! ) : 'a ref -> 'a = "%field0"
external ( := ) : 'a ref -> 'a -> unit = "%setfield0"
external incr : int ref -> unit = "%incr"
external decr : int ref -> unit = "%decr"
external ( ~- ) : int -> int = "%negint"
external ( ~+ ) : int -> int = "%identity"
external succ : int -> int = "%succint"
external pred : int -> int = "%predint"
external ( + ) : int -> int -> int = "%addint"
external ( - ) : int -> int -> int = "%subint"
external ( * ) : int -> int -> int = "%mulint"
external ( / ) : int -> int -> int = "%divint"
external ( mod ) : int -> int -> int = "%modint"
external ( land ) : int -> int -> int = "%andint"
external ( lor ) : int -> int -> int = "%orint"
external ( lxor ) : int -> int -> int = "%xorint"
external ( lsl ) : int -> int -> int = "%lslint"
external ( lsr ) : int -> int -> int = "%lsrint"
external ( asr ) : int -> int -> int = "%asrint"
external ( ~-. ) : float -> float = "%negfloat"
external ( ~+. ) : float -> float = "%identity"
external ( +. ) : float -> float -> float = "%addfloat"
external ( -. ) : float -> float -> float = "%subfloat"
external ( *. ) : float -> float -> float = "%mulfloat"
external ( /. ) : float -> float -> float = "%divfloat"
external ( ** ) : float -> float -> float = "caml_power_float"
external sqrt : float -> float = "caml_sqrt_float"
external exp : float -> float = "caml_exp_float"
external expm1 : float -> float = "caml_expm1_float"
external log : float -> float = "caml_log_float"
external log10 : float -> float = "caml_log10_float"
external log1p : float -> float = "caml_log1p_float"
external cos : float -> float = "caml_cos_float"
external sin : float -> float = "caml_sin_float"
external tan : float -> float = "caml_tan_float"
external acos : float -> float = "caml_acos_float"
external asin : float -> float = "caml_asin_float"
external atan : float -> float = "caml_atan_float"
external atan2 : float -> float -> float = "caml_atan2_float"
external hypot : float -> float -> float = "caml_hypot_float"
external cosh : float -> float = "caml_cosh_float"
external sinh : float -> float = "caml_sinh_float"
external tanh : float -> float = "caml_tanh_float"
external acosh : float -> float = "caml_acosh_float"
external asinh : float -> float = "caml_asinh_float"
external atanh : float -> float = "caml_atanh_float"
external ceil : float -> float = "caml_ceil_float"
external floor : float -> float = "caml_floor_float"
external abs_float : float -> float = "%absfloat"
external copysign : float -> float -> float = "caml_copysign_float"
external mod_float : float -> float -> float = "caml_fmod_float"
external frexp : float -> float * int = "caml_frexp_float"
external ldexp : float -> int -> float = "caml_ldexp_float"
external modf : float -> float * float = "caml_modf_float"
external float : int -> float = "%floatofint"
external float_of_int : int -> float = "%floatofint"
external truncate : float -> int = "%intoffloat"
external int_of_float : float -> int = "%intoffloat"
external classify_float : float -> fpclass = "caml_classify_float"
external int_of_char : char -> int = "%identity"
external int_of_string : string -> int = "caml_int_of_string"
external float_of_string : string -> float = "caml_float_of_string"
external ( ^ ) : string -> string -> string = "objlens_string_concat"
external flush : out_channel -> unit = "caml_ml_flush"
external output_char : out_channel -> char -> unit = "caml_ml_output_char"
external input_char : in_channel -> char = "caml_ml_input_char"
external input_byte : in_channel -> int = "caml_ml_input_char"
external input_line : in_channel -> string = "objlens_input_line"
external string_of_format : ('a, 'b, 'c, 'd, 'e, 'f) format6 -> string = "%identity"
external format_of_string : ('a, 'b, 'c, 'd, 'e, 'f) format6 -> ('a, 'b, 'c, 'd, 'e, 'f) format6 = "%identity"

open struct
  external magic : 'a -> 'b = "%identity"
  external length : string -> int = "%string_length"
  external get : string -> int -> char = "%string_safe_get"
  external format_int : string -> int -> string = "caml_format_int"
  external format_float : string -> float -> string = "caml_format_float"
  external float_of_bits : int64 -> float = "caml_int64_float_of_bits"
  external open_input : int -> in_channel = "caml_ml_open_descriptor_in"
  external open_output : int -> out_channel = "caml_ml_open_descriptor_out"
  external write : out_channel -> string -> int -> int -> unit = "caml_ml_output"
  external halt : int -> 'a = "caml_sys_exit"

  let exit_actions : (unit -> unit) list ref = ref []
end

let failwith message = raise (Failure message)
let invalid_arg message = raise (Invalid_argument message)
let abs n = if n < 0 then -n else n
let lnot n = n lxor -1
let max_int = 4611686018427387903
let min_int = -4611686018427387904
let infinity = 1. /. 0.
let neg_infinity = -1. /. 0.
let nan = float_of_bits 0x7FF8000000000001L
let max_float = 1.7976931348623157e308
let min_float = 2.2250738585072014e-308
let epsilon_float = 2.220446049250313e-16
let char_of_int n : char = if n < 0 || n > 255 then invalid_arg "char_of_int" else magic n
let string_of_bool b = if b then "true" else "false"
let bool_of_string_opt = function "true" -> Some true | "false" -> Some false | _ -> None
let bool_of_string = function "true" -> true | "false" -> false | _ -> invalid_arg "bool_of_string"
let string_of_int n = format_int "%d" n
let int_of_string_opt s = try Some (int_of_string s) with Failure _ -> None
let float_of_string_opt s = try Some (float_of_string s) with Failure _ -> None

let valid_float_lexem s =
  let rec whole i = i = length s || match get s i with '0' .. '9' | '-' -> whole (i + 1) | _ -> false in
  if whole 0 then s ^ "." else s

let string_of_float x = valid_float_lexem (format_float "%.12g" x)

let ( @ ) front back =
  let rec onto tail = function [] -> tail | x :: rest -> onto (x :: tail) rest in
  match front with [] -> back | [ x ] -> x :: back | _ -> onto back (onto [] front)

let ( ^^ ) (a : ('a, 'b, 'c, 'd, 'e, 'f) format6) (b : ('f, 'b, 'c, 'e, 'g, 'h) format6) :
    ('a, 'b, 'c, 'd, 'g, 'h) format6 =
  magic (magic a ^ "%," ^ magic b)

let stdin = open_input 0
let stdout = open_output 1
let stderr = open_output 2
let flush_all () = flush stdout; flush stderr
let output_string out s = write out s 0 (length s)
let output_bytes out (b : bytes) = output_string out (magic b)
let output_byte out n = output_char out (magic (n land 255))

let output_substring out s at n =
  if at < 0 || n < 0 || at > length s - n then invalid_arg "output_substring" else write out s at n

let output out (b : bytes) at n =
  if at < 0 || n < 0 || at > length (magic b) - n then invalid_arg "output" else write out (magic b) at n

let print_char c = output_char stdout c
let print_string s = output_string stdout s
let print_bytes b = output_bytes stdout b
let print_int n = print_string (string_of_int n)
let print_float x = print_string (string_of_float x)
let print_newline () = print_char '\n'; flush stdout
let print_endline s = print_string s; print_newline ()
let prerr_char c = output_char stderr c
let prerr_string s = output_string stderr s
let prerr_bytes b = output_bytes stderr b
let prerr_int n = prerr_string (string_of_int n)
let prerr_float x = prerr_string (string_of_float x)
let prerr_newline () = prerr_char '\n'; flush stderr
let prerr_endline s = prerr_string s; prerr_newline ()
let read_line () = flush stdout; input_line stdin
let read_int () = int_of_string (read_line ())
let read_int_opt () = int_of_string_opt (read_line ())
let read_float () = float_of_string (read_line ())
let read_float_opt () = float_of_string_opt (read_line ())
let at_exit action = exit_actions := action :: !exit_actions

(* An action leaves the list before it runs, so one that calls [exit] is not run again. *)
let rec do_at_exit () =
  match !exit_actions with
  | [] -> flush_all ()
  | action :: rest -> exit_actions := rest; action (); do_at_exit ()

let exit code = do_at_exit (); halt code
