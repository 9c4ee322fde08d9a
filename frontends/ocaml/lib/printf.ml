(* Formatted output. Nothing is printed until the last argument has been given. *)

open struct
  open CamlinternalFormat

  external magic : 'a -> 'b = "%identity"

  let rec emit write flush out = function
    | [] -> ()
    | piece :: rest ->
        (match piece with
        | Literal s | Converted s -> write out s
        | Printer print -> ignore (print (magic out))
        | Applied (print, x) -> ignore (print (magic out) x)
        | Flush -> flush out);
        emit write flush out rest

  let text = function
    | Literal s | Converted s -> s
    | Printer print -> magic (print (magic ()))
    | Applied (print, x) -> magic (print (magic ()) x)
    | Flush -> ""

  let rec joined so_far = function [] -> so_far | piece :: rest -> joined (so_far ^ text piece) rest
  let collect = collect
end

let kfprintf k out (format : ('a, out_channel, unit, 'd) format4) =
  collect (fun pieces -> emit output_string flush out pieces; k out) format

let kbprintf k buffer (format : ('a, Buffer.t, unit, 'd) format4) =
  collect (fun pieces -> emit Buffer.add_string ignore buffer pieces; k buffer) format

let ksprintf k (format : ('a, unit, string, 'd) format4) = collect (fun pieces -> k (joined "" pieces)) format
let ikfprintf k (out : 'b) (format : ('a, 'b, 'c, 'd) format4) = collect (fun _ -> k out) format
let ikbprintf k buffer (format : ('a, Buffer.t, unit, 'd) format4) = ikfprintf k buffer format
let fprintf out (format : ('a, out_channel, unit) format) = kfprintf ignore out format
let bprintf buffer (format : ('a, Buffer.t, unit) format) = kbprintf ignore buffer format
let ifprintf out format = ikfprintf ignore out format
let ibprintf buffer format = ikbprintf ignore buffer format
let printf format = fprintf stdout format
let eprintf format = fprintf stderr format
let sprintf (format : ('a, unit, string) format) = ksprintf (fun s -> s) format
let kprintf = ksprintf
