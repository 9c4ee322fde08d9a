(* Command-line options. Programs run without arguments, so there is never anything to parse. *)

type spec =
  | Unit of (unit -> unit)
  | Bool of (bool -> unit)
  | Set of bool ref
  | Clear of bool ref
  | String of (string -> unit)
  | Set_string of string ref
  | Int of (int -> unit)
  | Set_int of int ref
  | Float of (float -> unit)
  | Set_float of float ref
  | Tuple of spec list
  | Symbol of string list * (string -> unit)
  | Rest of (string -> unit)
  | Rest_all of (string list -> unit)
  | Expand of (string -> string array)

type key = string
type doc = string
type usage_msg = string
type anon_fun = string -> unit

exception Help of string
exception Bad of string

open struct
  external unsupported : string -> 'a = "objlens_unsupported"
end

let parse (_ : (key * spec * doc) list) (_ : anon_fun) (_ : usage_msg) =
  if Array.length Sys.argv > 1 then unsupported "Arg.parse with command-line arguments"
