(* The system, as far as a sandboxed program sees it. *)

type backend_type = Native | Bytecode | Other of string

exception Break

external time : unit -> float = "caml_sys_time"
external opaque_identity : 'a -> 'a = "%opaque"
external getenv : string -> string = "caml_sys_getenv"

open struct
  external arguments : unit -> string array = "caml_sys_argv"
  external backend : unit -> backend_type = "%backend_type"
end

let argv = arguments ()
let backend_type = backend ()
let getenv_opt name = try Some (getenv name) with Not_found -> None
let interactive = ref false
let os_type = "Unix"
let unix = true
let win32 = false
let cygwin = false
let word_size = 64
let int_size = 63
let big_endian = false
let max_array_length = (1 lsl 54) - 1
let max_floatarray_length = max_array_length
let max_string_length = (8 * max_array_length) - 1
let ocaml_version = "5.3.0"
let development_version = false
