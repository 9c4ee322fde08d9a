(* Operations on any object. *)

external copy : (< .. > as 'a) -> 'a = "objlens_object_copy"
external id : < .. > -> int = "objlens_object_id"
