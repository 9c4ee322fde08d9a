(* MD5 digests (RFC 1321), which also seed Random. *)

type t = string

let string message : t =
  let n = String.length message in
  let padded = Bytes.make ((n + 72) / 64 * 64) '\000' in
  Bytes.blit_string message 0 padded 0 n;
  Bytes.set padded n '\128';
  for i = 0 to 6 do Bytes.set_uint8 padded (Bytes.length padded - 8 + i) ((8 * n) lsr (8 * i)) done;
  let shifts = [| 7; 12; 17; 22; 5; 9; 14; 20; 4; 11; 16; 23; 6; 10; 15; 21 |] in
  let state = [| 0x67452301; 0xefcdab89; 0x98badcfe; 0x10325476 |] in
  let rec rounds block i a b c d =
    if i = 64 then Array.iteri (fun j x -> state.(j) <- (state.(j) + x) land 0xFFFFFFFF) [| a; b; c; d |]
    else
      let mixed, word =
        match i / 16 with
        | 0 -> (b land c lor (lnot b land d), i)
        | 1 -> (d land b lor (lnot d land c), (5 * i) + 1)
        | 2 -> (b lxor c lxor d, (3 * i) + 5)
        | _ -> (c lxor (b lor lnot d), 7 * i)
      in
      let input = Int32.to_int (Bytes.get_int32_le padded (block + (4 * (word mod 16)))) in
      let sum = (a + mixed + input + truncate (abs_float (sin (float (i + 1))) *. 4294967296.)) land 0xFFFFFFFF in
      let shift = shifts.((i / 16 * 4) + (i mod 4)) in
      rounds block (i + 1) d ((b + ((sum lsl shift) lor (sum lsr (32 - shift)))) land 0xFFFFFFFF) b c
  in
  for block = 0 to (Bytes.length padded / 64) - 1 do rounds (64 * block) 0 state.(0) state.(1) state.(2) state.(3) done;
  String.init 16 (fun i -> Char.chr ((state.(i / 4) lsr (8 * (i mod 4))) land 255))

let bytes b = string (Bytes.to_string b)
let equal = String.equal
let compare = String.compare

let to_hex (digest : t) =
  if String.length digest <> 16 then invalid_arg "Digest.to_hex";
  String.init 32 (fun i -> "0123456789abcdef".[(Char.code digest.[i / 2] lsr (4 - (4 * (i mod 2)))) land 15])
