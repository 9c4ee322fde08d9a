(* What Printf and Format share. At run time a format is its source text, which the type checker has validated. *)

type piece =
  | Flush
  | Literal of string  (** Text of the format itself, in which Format looks for [@]. *)
  | Converted of string
  | Printer of (Obj.t -> Obj.t)  (** A [%t], waiting for its destination. *)
  | Applied of (Obj.t -> Obj.t -> Obj.t) * Obj.t  (** A [%a]. *)

open struct
  external arity : 'a -> int = "objlens_format_arity"
  external pieces : 'a -> 'b list -> piece list = "objlens_format_pieces"
  external magic : 'a -> 'b = "%identity"

  let rec gather finish format n arguments =
    if n = 0 then finish (pieces format arguments) else magic (fun x -> gather finish format (n - 1) (x :: arguments))
end

(* Takes the format's arguments one at a time, and then gives [finish] the pieces to print. *)
let collect (finish : piece list -> 'f) (format : ('a, _, _, _, _, 'f) format6) : 'a =
  magic (gather finish format (arity format) [])
