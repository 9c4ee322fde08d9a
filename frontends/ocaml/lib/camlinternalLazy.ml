(* Forcing. A lazy value is a block whose tag tells its state, or else the value itself. *)

exception Undefined

open struct
  external tag : 'a lazy_t -> int = "caml_obj_tag"
  external contents : 'a lazy_t -> 'b = "%field0"
  external become : 'a lazy_t -> int -> 'b -> unit = "objlens_lazy_become"
  external itself : 'a lazy_t -> 'a = "%identity"

  let evaluate (cell : 'a lazy_t) : 'a =
    let thunk = contents cell in
    become cell 244 ();
    match thunk () with
    | value -> become cell 250 value; value
    | exception e -> become cell 246 (fun () -> raise e); raise e
end

let force (cell : 'a lazy_t) : 'a =
  match tag cell with 250 -> contents cell | 246 -> evaluate cell | 244 -> raise Undefined | _ -> itself cell
