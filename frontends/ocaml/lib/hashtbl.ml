(* Hash tables. Sizes, growth and the order within a bucket are OCaml's, since iteration shows them. *)

type ('a, 'b) bucket = ('a, 'b) entry list
and ('a, 'b) entry = { mutable key : 'a; mutable data : 'b }
[@@abstract]

type ('a, 'b) t = { mutable size : int; mutable buckets : ('a, 'b) bucket array; initial : int } [@@abstract]
type statistics = { num_bindings : int; num_buckets : int; max_bucket_length : int; bucket_histogram : int array }

external seeded_hash_param : int -> int -> int -> 'a -> int = "caml_hash"

open struct
  external unsupported : string -> 'a = "objlens_unsupported"
end

let hash x = seeded_hash_param 10 100 0 x
let seeded_hash seed x = seeded_hash_param 10 100 seed x
let hash_param meaningful total x = seeded_hash_param meaningful total 0 x
let is_randomized () = false

let create ?(random = false) n =
  if random then unsupported "randomized hash tables";
  let rec fitting size = if size >= n || size > 1 lsl 52 then size else fitting (2 * size) in
  { size = 0; buckets = Array.make (fitting 16) []; initial = fitting 16 }

let length t = t.size
let clear t = t.size <- 0; Array.fill t.buckets 0 (Array.length t.buckets) []

let reset t =
  if Array.length t.buckets = t.initial then clear t else (t.size <- 0; t.buckets <- Array.make t.initial [])

let copy t = { t with buckets = Array.map (List.map (fun e -> { key = e.key; data = e.data })) t.buckets }
let iter f t = Array.iter (List.iter (fun e -> f e.key e.data)) t.buckets
let fold f t acc = Array.fold_left (List.fold_left (fun acc e -> f e.key e.data acc)) acc t.buckets

let filter_map_inplace f t =
  let keep e = match f e.key e.data with Some data -> e.data <- data; true | None -> t.size <- t.size - 1; false in
  Array.map_inplace (List.filter keep) t.buckets

let stats t =
  let lengths = Array.map List.length t.buckets in
  let longest = Array.fold_left max 0 lengths in
  let histogram = Array.make (longest + 1) 0 in
  Array.iter (fun n -> histogram.(n) <- histogram.(n) + 1) lengths;
  { num_bindings = t.size; num_buckets = Array.length lengths; max_bucket_length = longest;
    bucket_histogram = histogram }

let to_seq t = Seq.map (fun e -> (e.key, e.data)) (Seq.flat_map List.to_seq (Array.to_seq t.buckets))
let to_seq_keys t = Seq.map fst (to_seq t)
let to_seq_values t = Seq.map snd (to_seq t)

open struct
  (* The operations on keys, given a key's hash and equality. *)
  module Keyed = struct
    let index t code = code land (Array.length t.buckets - 1)

    (* The bucket from the first entry for [key] on. *)
    let rec seek equal key = function e :: rest when not (equal e.key key) -> seek equal key rest | found -> found

    let grow hash t =
      let old = t.buckets in
      t.buckets <- Array.make (2 * Array.length old) [];
      let place e = let i = index t (hash e.key) in t.buckets.(i) <- e :: t.buckets.(i) in
      Array.iter (fun bucket -> List.iter place (List.rev bucket)) old

    let push hash t i key data =
      t.buckets.(i) <- { key; data } :: t.buckets.(i);
      t.size <- t.size + 1;
      if t.size > 2 * Array.length t.buckets then grow hash t

    let lookup hash equal t key = seek equal key t.buckets.(index t (hash key))
    let add hash t key data = push hash t (index t (hash key)) key data
    let find hash equal t key = match lookup hash equal t key with e :: _ -> e.data | [] -> raise Not_found
    let find_opt hash equal t key = match lookup hash equal t key with e :: _ -> Some e.data | [] -> None
    let mem hash equal t key = lookup hash equal t key != []

    let find_all hash equal t key =
      List.filter_map (fun e -> if equal e.key key then Some e.data else None) t.buckets.(index t (hash key))

    let replace hash equal t key data =
      let i = index t (hash key) in
      match seek equal key t.buckets.(i) with e :: _ -> e.key <- key; e.data <- data | [] -> push hash t i key data

    let remove hash equal t key =
      let i = index t (hash key) in
      let rec walk before = function
        | [] -> ()
        | e :: rest when equal e.key key -> t.buckets.(i) <- List.rev_append before rest; t.size <- t.size - 1
        | e :: rest -> walk (e :: before) rest
      in
      walk [] t.buckets.(i)
  end

  let same a b = compare a b = 0
end

let add t key data = Keyed.add hash t key data
let find t key = Keyed.find hash same t key
let find_opt t key = Keyed.find_opt hash same t key
let find_all t key = Keyed.find_all hash same t key
let mem t key = Keyed.mem hash same t key
let replace t key data = Keyed.replace hash same t key data
let remove t key = Keyed.remove hash same t key
let add_seq t seq = Seq.iter (fun (key, data) -> add t key data) seq
let replace_seq t seq = Seq.iter (fun (key, data) -> replace t key data) seq
let of_seq seq = let t = create 16 in replace_seq t seq; t

module type HashedType = sig
  type t

  val equal : t -> t -> bool
  val hash : t -> int
end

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
  val iter : (key -> 'a -> unit) -> 'a t -> unit
  val filter_map_inplace : (key -> 'a -> 'a option) -> 'a t -> unit
  val fold : (key -> 'a -> 'acc -> 'acc) -> 'a t -> 'acc -> 'acc
  val length : 'a t -> int
  val stats : 'a t -> statistics
  val to_seq : 'a t -> (key * 'a) Seq.t
  val to_seq_keys : 'a t -> key Seq.t
  val to_seq_values : 'a t -> 'a Seq.t
  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  val of_seq : (key * 'a) Seq.t -> 'a t
end

module type SeededHashedType = sig
  type t

  val equal : t -> t -> bool
  val seeded_hash : int -> t -> int
end

module type SeededS = sig
  type key
  type !'a t

  val create : ?random:bool -> int -> 'a t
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
  val iter : (key -> 'a -> unit) -> 'a t -> unit
  val filter_map_inplace : (key -> 'a -> 'a option) -> 'a t -> unit
  val fold : (key -> 'a -> 'acc -> 'acc) -> 'a t -> 'acc -> 'acc
  val length : 'a t -> int
  val stats : 'a t -> statistics
  val to_seq : 'a t -> (key * 'a) Seq.t
  val to_seq_keys : 'a t -> key Seq.t
  val to_seq_values : 'a t -> 'a Seq.t
  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  val of_seq : (key * 'a) Seq.t -> 'a t
end

module Make (H : HashedType) : S with type key = H.t = struct
  type key = H.t
  type nonrec 'a t = (key, 'a) t

  let create n = create n
  let clear = clear
  let reset = reset
  let copy = copy
  let iter = iter
  let fold = fold
  let filter_map_inplace = filter_map_inplace
  let length = length
  let stats = stats
  let to_seq = to_seq
  let to_seq_keys = to_seq_keys
  let to_seq_values = to_seq_values
  let add t key data = Keyed.add H.hash t key data
  let find t key = Keyed.find H.hash H.equal t key
  let find_opt t key = Keyed.find_opt H.hash H.equal t key
  let find_all t key = Keyed.find_all H.hash H.equal t key
  let mem t key = Keyed.mem H.hash H.equal t key
  let replace t key data = Keyed.replace H.hash H.equal t key data
  let remove t key = Keyed.remove H.hash H.equal t key
  let add_seq t seq = Seq.iter (fun (key, data) -> add t key data) seq
  let replace_seq t seq = Seq.iter (fun (key, data) -> replace t key data) seq
  let of_seq seq = let t = create 16 in replace_seq t seq; t
end

module MakeSeeded (H : SeededHashedType) : SeededS with type key = H.t = struct
  include Make (struct
    include H

    let hash key = seeded_hash 0 key
  end)

  let create ?(random = false) n = if random then unsupported "randomized hash tables" else create n
end
