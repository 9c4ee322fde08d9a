(* Pseudo-random numbers from the L64X128 generator, seeded as OCaml seeds it, so that sequences match. *)

module State : sig
  type t

  val make : int array -> t
  val make_self_init : unit -> t
  val copy : t -> t
  val bits : t -> int
  val int : t -> int -> int
  val full_int : t -> int -> int
  val int_in_range : t -> min:int -> max:int -> int
  val int32 : t -> Int32.t -> Int32.t
  val nativeint : t -> Nativeint.t -> Nativeint.t
  val int64 : t -> Int64.t -> Int64.t
  val float : t -> float -> float
  val bool : t -> bool
  val bits32 : t -> Int32.t
  val bits64 : t -> Int64.t
  val nativebits : t -> Nativeint.t
  val split : t -> t
end = struct
  (* A linear congruential generator and a xoroshiro128 generator, whose outputs are mixed. *)
  type t = { step : int64; mutable linear : int64; mutable x0 : int64; mutable x1 : int64 }

  let of_words step linear x0 x1 =
    { step = Int64.logor step 1L; linear; x0 = (if x0 = 0L then 1L else x0); x1 = (if x1 = 0L then 2L else x1) }

  let copy s = { s with step = s.step }
  let rotate x n = Int64.logor (Int64.shift_left x n) (Int64.shift_right_logical x (64 - n))
  let fold_high z = Int64.logxor z (Int64.shift_right_logical z 32)
  let stir z = Int64.mul (fold_high z) 0xdaba0b6eb09322e3L

  let bits64 s =
    let output = fold_high (stir (stir (Int64.add s.linear s.x0))) in
    let both = Int64.logxor s.x0 s.x1 in
    s.linear <- Int64.add (Int64.mul s.linear 0xd1342543de82ef95L) s.step;
    s.x0 <- Int64.logxor (Int64.logxor (rotate s.x0 24) both) (Int64.shift_left both 16);
    s.x1 <- rotate both 37;
    output

  let make seed =
    let text = String.init (8 * Array.length seed) (fun i -> Char.chr ((seed.(i / 8) asr (8 * (i mod 8))) land 255)) in
    let word digest at =
      let append c n = Int64.logor (Int64.shift_left n 8) (Int64.of_int (Char.code c)) in
      String.fold_right append (String.sub digest at 8) 0L
    in
    let first = Digest.string (text ^ "\001") and second = Digest.string (text ^ "\002") in
    of_words (word first 0) (word first 8) (word second 0) (word second 8)

  let split s = let words = Array.init 4 (fun _ -> bits64 s) in of_words words.(0) words.(1) words.(2) words.(3)

  (* Every run prints the same bytes, so the seeds that should come from the system are counted instead. *)
  let self_seeds = ref 0
  let make_self_init () = incr self_seeds; make [| 0; !self_seeds |]
  let bits s = Int64.to_int (bits64 s) land 0x3FFFFFFF
  let bits32 s = Int64.to_int32 (bits64 s)
  let nativebits s = Int64.to_nativeint (bits64 s)
  let bool s = bits64 s < 0L

  (* Draws from the last, incomplete run of [bound] values would bias the result, and are made again. *)
  let rec below s mask bound =
    let r = Int64.to_int (bits64 s) land mask in
    if r - (r mod bound) > mask - bound + 1 then below s mask bound else r mod bound

  let int s bound = if bound <= 0 || bound > 0x3FFFFFFF then invalid_arg "Random.int" else below s 0x3FFFFFFF bound

  let full_int s bound =
    if bound <= 0 then invalid_arg "Random.full_int"
    else below s (if bound <= 0x3FFFFFFF then 0x3FFFFFFF else if bound <= 0x7FFFFFFF then 0x7FFFFFFF else max_int) bound

  let int_in_range s ~min ~max =
    if min > max then invalid_arg "Random.int_in_range";
    let fits mask = min >= -mask - 1 && max <= mask in
    let unused = if fits 0x3FFFFFFF then 32 else if fits 0x7FFFFFFF then 31 else 0 in
    let mask = max_int lsr unused and span = max - min + 1 in
    let rec draw () =
      let r = (Int64.to_int (bits64 s) lsl unused) asr unused in
      if r < min || r > max then draw () else r
    in
    if span > 0 && span <= mask then min + below s mask span else draw ()

  let rec int32 s bound =
    if bound <= 0l then invalid_arg "Random.int32";
    let r = Int32.shift_right_logical (bits32 s) 1 in
    let v = Int32.rem r bound in
    if Int32.sub r v > Int32.succ (Int32.sub Int32.max_int bound) then int32 s bound else v

  let rec int64 s bound =
    if bound <= 0L then invalid_arg "Random.int64";
    let r = Int64.shift_right_logical (bits64 s) 1 in
    let v = Int64.rem r bound in
    if Int64.sub r v > Int64.succ (Int64.sub Int64.max_int bound) then int64 s bound else v

  let nativeint s bound = Int64.to_nativeint (int64 s (Int64.of_nativeint bound))

  let rec float s bound =
    let n = Int64.shift_right_logical (bits64 s) 11 in
    if n = 0L then float s bound else ldexp (Int64.to_float n) (-53) *. bound
end

open struct
  let current = ref (State.make [| 314159265 |])
end

let full_init seed = current := State.make seed
let init seed = full_init [| seed |]
let self_init () = current := State.make_self_init ()
let get_state () = State.copy !current
let set_state s = current := State.copy s
let split () = State.split !current
let bits () = State.bits !current
let bits32 () = State.bits32 !current
let bits64 () = State.bits64 !current
let nativebits () = State.nativebits !current
let bool () = State.bool !current
let int bound = State.int !current bound
let full_int bound = State.full_int !current bound
let int_in_range ~min ~max = State.int_in_range !current ~min ~max
let int32 bound = State.int32 !current bound
let int64 bound = State.int64 !current bound
let nativeint bound = State.nativeint !current bound
let float bound = State.float !current bound
