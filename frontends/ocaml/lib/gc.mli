(* What programs see of gc.ml. *)

type stat = { minor_words : float; promoted_words : float; major_words : float; minor_collections : int;
  major_collections : int; heap_words : int; heap_chunks : int; live_words : int; live_blocks : int; free_words : int;
  free_blocks : int; largest_free : int; fragments : int; compactions : int; top_heap_words : int; stack_size : int;
  forced_major_collections : int; }
type control = { minor_heap_size : int; major_heap_increment : int; space_overhead : int; verbose : int; max_overhead
  : int; stack_limit : int; allocation_policy : int; window_size : int; custom_major_ratio : int; custom_minor_ratio :
  int; custom_minor_max_size : int; }

val stat : unit -> stat
val quick_stat : unit -> stat
val counters : unit -> float * float * float
val minor_words : unit -> (float)
val get : unit -> control
val set : control -> unit
val minor : unit -> unit
val major_slice : int -> int
val major : unit -> unit
val full_major : unit -> unit
val compact : unit -> unit
val allocated_bytes : unit -> float
val finalise : ('a -> unit) -> 'a -> unit
val finalise_last : (unit -> unit) -> 'a -> unit
val finalise_release : unit -> unit

type alarm

val create_alarm : (unit -> unit) -> alarm
val delete_alarm : alarm -> unit
