(* Data that is kept alive only while all of its keys are, and hash tables built on that. *)

module type S = sig
  type key
  type !'a t

  val create : int -> 'a t
  val clear : 'a t -> unit
  val reset : 'a t -> unit
  val copy : 'a t -> 'a t
  val add : 'a t -> key -> 'a -> unit
  val remove : 'a t -> key -> unit
  val find : 'a t -> key -> 'a
  val find_opt : 'a t -> key -> 'a option
  val find_all : 'a t -> key -> 'a list
  val replace : 'a t -> key -> 'a -> unit
  val mem : 'a t -> key -> bool
  val length : 'a t -> int
  val stats : 'a t -> Hashtbl.statistics
  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  val of_seq : (key * 'a) Seq.t -> 'a t
  val clean : 'a t -> unit
  val stats_alive : 'a t -> Hashtbl.statistics
end

(* All three arities share one untyped cell, whose keys are given as a list. *)
type 'd cell

open struct
  external allocate : int -> 'd cell = "caml_ephe_create"
  external arity : 'd cell -> int = "objlens_ephe_length"
  external get_key : 'd cell -> int -> Obj.t option = "caml_ephe_get_key"
  external set_key : 'd cell -> int -> Obj.t -> unit = "caml_ephe_set_key"
  external check_key : 'd cell -> int -> bool = "caml_ephe_check_key"
  external get_data : 'd cell -> 'd option = "caml_ephe_get_data"
  external set_data : 'd cell -> 'd -> unit = "caml_ephe_set_data"

  let make_cell keys data =
    let cell = allocate (List.length keys) in
    List.iteri (set_key cell) keys;
    set_data cell data;
    cell

  let alive cell =
    let rec from i = i = arity cell || (check_key cell i && from (i + 1)) in
    from 0

  let has_keys equal keys cell =
    let rec from i = function
      | [] -> i = arity cell
      | key :: rest -> (
          i < arity cell
          && match get_key cell i with Some held -> equal i key held && from (i + 1) rest | None -> false)
    in
    from 0 keys

  let is_for keys cell = has_keys (fun _ a b -> a == b) keys cell
  let query_cell cell keys = if is_for keys cell then get_data cell else None
  let rec remove_first p = function [] -> [] | x :: rest -> if p x then rest else x :: remove_first p rest

  module Cells = struct
    let make () = ref []
    let add cells keys data = cells := make_cell keys data :: !cells
    let remove cells keys = cells := remove_first (is_for keys) !cells
    let find cells keys = List.find_map (fun cell -> query_cell cell keys) !cells
    let length cells = List.length !cells
    let clear cells = cells := []
  end

  module Table (Key : sig
    type t

    val parts : t -> Obj.t list
    val equal : int -> Obj.t -> Obj.t -> bool
    val hash : t -> int
  end) : S with type key = Key.t = struct
    type key = Key.t
    type 'a t = { mutable size : int; mutable buckets : (int * 'a cell) list array; initial : int }

    let create n =
      let rec fitting size = if size >= n then size else fitting (2 * size) in
      { size = 0; buckets = Array.make (fitting 16) []; initial = fitting 16 }

    let length t = t.size
    let empty t n = t.size <- 0; t.buckets <- Array.make n []
    let clear t = empty t (Array.length t.buckets)
    let reset t = empty t t.initial
    let copy t = { t with buckets = Array.copy t.buckets }
    let index t hash = hash land (Array.length t.buckets - 1)
    let is_alive (_, cell) = alive cell

    let update t i change =
      let bucket = change t.buckets.(i) in
      t.size <- t.size + List.length bucket - List.length t.buckets.(i);
      t.buckets.(i) <- bucket

    let clean t = for i = 0 to Array.length t.buckets - 1 do update t i (List.filter is_alive) done

    let push t ((hash, _) as entry) =
      let i = index t hash in
      t.buckets.(i) <- entry :: t.buckets.(i);
      t.size <- t.size + 1

    let add t key data =
      push t (Key.hash key, make_cell (Key.parts key) data);
      if t.size > 2 * Array.length t.buckets then (
        clean t;
        let old = t.buckets in
        if t.size >= Array.length old then (
          empty t (2 * Array.length old);
          Array.iter (fun bucket -> List.iter (push t) (List.rev bucket)) old))

    let locate t key =
      let hash = Key.hash key and parts = Key.parts key in
      (index t hash, fun (h, cell) -> h = hash && has_keys Key.equal parts cell)

    let data_if matches entry = if matches entry then get_data (snd entry) else None
    let find_opt t key = let i, matches = locate t key in List.find_map (data_if matches) t.buckets.(i)
    let find_all t key = let i, matches = locate t key in List.filter_map (data_if matches) t.buckets.(i)
    let find t key = match find_opt t key with Some data -> data | None -> raise Not_found
    let mem t key = let i, matches = locate t key in List.exists matches t.buckets.(i)
    let remove t key = let i, matches = locate t key in update t i (remove_first matches)
    let replace t key data = remove t key; add t key data
    let add_seq t seq = Seq.iter (fun (key, data) -> add t key data) seq
    let replace_seq t seq = Seq.iter (fun (key, data) -> replace t key data) seq
    let of_seq seq = let t = create 16 in replace_seq t seq; t

    let stats t =
      let lengths = Array.map List.length t.buckets in
      let longest = Array.fold_left max 0 lengths in
      let histogram = Array.make (longest + 1) 0 in
      Array.iter (fun n -> histogram.(n) <- histogram.(n) + 1) lengths;
      { Hashtbl.num_bindings = t.size; num_buckets = Array.length lengths; max_bucket_length = longest;
        bucket_histogram = histogram }

    let stats_alive t = let living = copy t in clean living; stats living
  end
end

module K1 : sig
  type ('k, 'd) t

  val make : 'k -> 'd -> ('k, 'd) t
  val query : ('k, 'd) t -> 'k -> 'd option

  module Make (H : Hashtbl.HashedType) : S with type key = H.t

  module Bucket : sig
    type ('k, 'd) t

    val make : unit -> ('k, 'd) t
    val add : ('k, 'd) t -> 'k -> 'd -> unit
    val remove : ('k, 'd) t -> 'k -> unit
    val find : ('k, 'd) t -> 'k -> 'd option
    val length : ('k, 'd) t -> int
    val clear : ('k, 'd) t -> unit
  end
end = struct
  type ('k, 'd) t = 'd cell

  let parts key = [ Obj.repr key ]
  let make key data = make_cell (parts key) data
  let query cell key = query_cell cell (parts key)

  module Make (H : Hashtbl.HashedType) = Table (struct
    type t = H.t

    let parts = parts
    let equal _ a b = H.equal (Obj.obj a) (Obj.obj b)
    let hash = H.hash
  end)

  module Bucket = struct
    type ('k, 'd) t = 'd cell list ref

    include Cells

    let add cells key data = add cells (parts key) data
    let remove cells key = remove cells (parts key)
    let find cells key = find cells (parts key)
  end
end

module K2 : sig
  type ('k1, 'k2, 'd) t

  val make : 'k1 -> 'k2 -> 'd -> ('k1, 'k2, 'd) t
  val query : ('k1, 'k2, 'd) t -> 'k1 -> 'k2 -> 'd option

  module Make (H1 : Hashtbl.HashedType) (H2 : Hashtbl.HashedType) : S with type key = H1.t * H2.t

  module Bucket : sig
    type ('k1, 'k2, 'd) t

    val make : unit -> ('k1, 'k2, 'd) t
    val add : ('k1, 'k2, 'd) t -> 'k1 -> 'k2 -> 'd -> unit
    val remove : ('k1, 'k2, 'd) t -> 'k1 -> 'k2 -> unit
    val find : ('k1, 'k2, 'd) t -> 'k1 -> 'k2 -> 'd option
    val length : ('k1, 'k2, 'd) t -> int
    val clear : ('k1, 'k2, 'd) t -> unit
  end
end = struct
  type ('k1, 'k2, 'd) t = 'd cell

  let parts a b = [ Obj.repr a; Obj.repr b ]
  let make a b data = make_cell (parts a b) data
  let query cell a b = query_cell cell (parts a b)

  module Make (H1 : Hashtbl.HashedType) (H2 : Hashtbl.HashedType) = Table (struct
    type t = H1.t * H2.t

    let parts (a, b) = parts a b
    let equal i a b = if i = 0 then H1.equal (Obj.obj a) (Obj.obj b) else H2.equal (Obj.obj a) (Obj.obj b)
    let hash (a, b) = H1.hash a + (H2.hash b * 65599)
  end)

  module Bucket = struct
    type ('k1, 'k2, 'd) t = 'd cell list ref

    include Cells

    let add cells a b data = add cells (parts a b) data
    let remove cells a b = remove cells (parts a b)
    let find cells a b = find cells (parts a b)
  end
end

module Kn : sig
  type ('k, 'd) t

  val make : 'k array -> 'd -> ('k, 'd) t
  val query : ('k, 'd) t -> 'k array -> 'd option

  module Make (H : Hashtbl.HashedType) : S with type key = H.t array

  module Bucket : sig
    type ('k, 'd) t

    val make : unit -> ('k, 'd) t
    val add : ('k, 'd) t -> 'k array -> 'd -> unit
    val remove : ('k, 'd) t -> 'k array -> unit
    val find : ('k, 'd) t -> 'k array -> 'd option
    val length : ('k, 'd) t -> int
    val clear : ('k, 'd) t -> unit
  end
end = struct
  type ('k, 'd) t = 'd cell

  let parts keys = List.map Obj.repr (Array.to_list keys)
  let make keys data = make_cell (parts keys) data
  let query cell keys = query_cell cell (parts keys)

  module Make (H : Hashtbl.HashedType) = Table (struct
    type t = H.t array

    let parts = parts
    let equal _ a b = H.equal (Obj.obj a) (Obj.obj b)
    let hash keys = Array.fold_left (fun sum key -> sum + (H.hash key * 65599)) 0 keys
  end)

  module Bucket = struct
    type ('k, 'd) t = 'd cell list ref

    include Cells

    let add cells keys data = add cells (parts keys) data
    let remove cells keys = remove cells (parts keys)
    let find cells keys = find cells (parts keys)
  end
end
