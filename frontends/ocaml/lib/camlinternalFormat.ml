(* The interpreter of format strings behind Printf and Format. At run time a format is its source text, which the
   type checker has already validated. It depends on no other module, so that printing starts quickly. *)

type piece =
  | Literal of string  (** Text of the format itself, in which Format looks for [@]. *)
  | Converted of string
  | Printer of (Obj.t -> Obj.t)  (** A [%a] or [%t], waiting for its destination. *)
  | Flush

open struct
  external length : string -> int = "%string_length"
  external get : string -> int -> char = "%string_safe_get"
  external create : int -> string = "caml_create_bytes"
  external blit : string -> int -> string -> int -> int -> unit = "caml_blit_bytes"
  external fill : string -> int -> int -> char -> unit = "caml_fill_bytes"
  external format_int : string -> int -> string = "caml_format_int"
  external format_int32 : string -> int32 -> string = "caml_int32_format"
  external format_int64 : string -> int64 -> string = "caml_int64_format"
  external format_nativeint : string -> nativeint -> string = "caml_nativeint_format"
  external format_float : string -> float -> string = "caml_format_float"
  external format_hex_float : float -> int -> char -> string = "caml_hexstring_of_float"
  external unsupported : string -> 'a = "objlens_unsupported"
  external magic : 'a -> 'b = "%identity"

  (* [sign] is what precedes a positive number: '+', ' ', or '-' for nothing. [precision] is -1 when absent. *)
  type spec = { left : bool; zeros : bool; alternate : bool; sign : char; width : int; precision : int }

  let plain = { left = false; zeros = false; alternate = false; sign = '-'; width = 0; precision = -1 }
  let slice s from stop = let part = create (stop - from) in blit s from part 0 (stop - from); part
  let repeat n c = let s = create n in fill s 0 n c; s

  let pad spec s =
    let missing = spec.width - length s in
    if missing <= 0 then s else if spec.left then s ^ repeat missing ' ' else repeat missing ' ' ^ s

  let pad_number spec s =
    let missing = spec.width - length s in
    if missing <= 0 || spec.left || not spec.zeros then pad spec s
    else
      let prefix =
        if length s > 0 && (get s 0 = '-' || get s 0 = '+' || get s 0 = ' ') then 1
        else if length s > 1 && get s 0 = '0' && (get s 1 = 'x' || get s 1 = 'X') then 2
        else 0
      in
      slice s 0 prefix ^ repeat missing '0' ^ slice s prefix (length s)

  let signed spec s = if spec.sign = '-' || get s 0 = '-' then s else repeat 1 spec.sign ^ s

  let rec grouped digits =
    let n = length digits in
    if n <= 3 then digits else grouped (slice digits 0 (n - 3)) ^ "_" ^ slice digits (n - 3) n

  let integer spec conversion format n =
    if spec == plain && conversion = 'd' then format "%d" n
    else
      let text = format ("%" ^ repeat 1 conversion) n in
      let negative = get text 0 = '-' in
      let digits = if negative then slice text 1 (length text) else text in
      let digits = if spec.alternate && conversion = 'o' && digits <> "0" then "0" ^ digits else digits in
      let digits = repeat (max 0 (spec.precision - length digits)) '0' ^ digits in
      let body =
        match conversion with
        | ('d' | 'i' | 'u') when spec.alternate -> grouped digits
        | ('x' | 'X') when spec.alternate && text <> "0" -> "0" ^ repeat 1 conversion ^ digits
        | _ -> digits
      in
      let text =
        if negative then "-" ^ body else if conversion = 'd' || conversion = 'i' then signed spec body else body
      in
      if spec.precision >= 0 then pad spec text else pad_number spec text

  let real spec conversion x =
    let decimal default letter =
      let precision = if spec.precision < 0 then default else spec.precision in
      signed spec (format_float ("%." ^ string_of_int precision ^ repeat 1 letter) x)
    in
    let hex () = format_hex_float x (if spec.precision < 0 then -6 else spec.precision) spec.sign in
    let rec whole s i = i = length s || (get s i <> '.' && get s i <> 'e' && whole s (i + 1)) in
    pad_number spec
      (match conversion with
      | 'h' -> hex ()
      | 'H' -> String.uppercase_ascii (hex ())
      | 'F' when x <> x -> "nan"
      | 'F' when x = infinity -> "infinity"
      | 'F' when x = neg_infinity -> "neg_infinity"
      | 'F' when spec.alternate -> hex ()
      | 'F' -> let s = decimal 12 'g' in if whole s 0 then s ^ "." else s
      | letter -> decimal 6 letter)

  let is_integer = function 'd' | 'i' | 'u' | 'x' | 'X' | 'o' -> true | _ -> false

  let rec number text i n =
    match get text i with '0' .. '9' as c -> number text (i + 1) ((10 * n) + int_of_char c - 48) | _ -> (i, n)

  let rec reverse acc = function [] -> acc | piece :: rest -> reverse (piece :: acc) rest

  (* Each of these returns either a function that awaits the next argument, or the result of [finish]. *)
  let rec literal finish text from i acc : Obj.t =
    if i < length text && get text i <> '%' then literal finish text from (i + 1) acc
    else
      let acc = if i = from then acc else Literal (slice text from i) :: acc in
      if i = length text then finish (reverse [] acc) else flags finish text (i + 1) plain acc

  and flags finish text i spec acc =
    match get text i with
    | '-' -> flags finish text (i + 1) { spec with left = true } acc
    | '0' -> flags finish text (i + 1) { spec with zeros = true } acc
    | '#' -> flags finish text (i + 1) { spec with alternate = true } acc
    | ('+' | ' ') as sign -> flags finish text (i + 1) (if spec.sign = '+' then spec else { spec with sign }) acc
    | '*' -> magic (fun n -> precision finish text (i + 1) { spec with left = spec.left || n < 0; width = abs n } acc)
    | '1' .. '9' -> let i, width = number text i 0 in precision finish text i { spec with width } acc
    | _ -> precision finish text i spec acc

  and precision finish text i spec acc =
    if get text i <> '.' then convert finish text i spec acc
    else if get text (i + 1) = '*' then magic (fun n -> convert finish text (i + 2) { spec with precision = abs n } acc)
    else let i, precision = number text (i + 1) 0 in convert finish text i { spec with precision } acc

  and convert finish text i spec acc =
    let next piece = literal finish text (i + 1) (i + 1) (piece :: acc) in
    let argument show = magic (fun x -> next (Converted (show x))) in
    match get text i with
    | 's' -> argument (fun s -> pad spec (magic s))
    | ('d' | 'i' | 'u' | 'x' | 'X' | 'o') as c -> argument (fun n -> integer spec c format_int (magic n))
    | ('f' | 'e' | 'E' | 'g' | 'G' | 'F' | 'h' | 'H') as c -> argument (fun x -> real spec c (magic x))
    | 'c' -> argument (fun c -> repeat 1 (magic c))
    | 'b' | 'B' -> argument (fun b -> pad spec (string_of_bool (magic b)))
    | 'S' -> argument (fun s -> pad spec ("\"" ^ String.escaped (magic s) ^ "\""))
    | 'C' -> argument (fun c -> "'" ^ Char.escaped (magic c) ^ "'")
    | ('l' | 'n' | 'L') as size when i + 1 < length text && is_integer (get text (i + 1)) ->
        let format =
          match size with 'l' -> magic format_int32 | 'L' -> magic format_int64 | _ -> magic format_nativeint
        in
        let show n = Converted (integer spec (get text (i + 1)) format n) in
        magic (fun n -> literal finish text (i + 2) (i + 2) (show n :: acc))
    | 'l' | 'n' | 'L' | 'N' -> argument (fun n -> format_int "%u" (magic n))
    | 'a' -> magic (fun print x -> next (Printer (fun out -> print out x)))
    | 't' -> magic (fun print -> next (Printer print))
    | '!' -> next Flush
    | ('%' | '@') as c -> next (Converted (repeat 1 c))
    | ',' -> literal finish text (i + 1) (i + 1) acc
    | c -> unsupported ("the format conversion %" ^ repeat 1 c)
end

(* Takes the format's arguments one at a time, and then gives [finish] the pieces to print. *)
let collect (finish : piece list -> 'f) (format : ('a, 'b, 'c, 'd, 'e, 'f) format6) : 'a =
  magic (literal (magic finish) (magic format) 0 0 [])
