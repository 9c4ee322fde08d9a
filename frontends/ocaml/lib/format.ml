(* Pretty-printing with boxes and breaks, by Oppen's algorithm: tokens wait in a queue until their width is known,
   or until they can no longer fit on the line. *)

open CamlinternalFormat

type box = Horizontal | Vertical | Consistent | Packing | Structural | Fitting [@@abstract]

type token =
  | Text of string
  | Break of int * int  (** The spaces on the same line, and the extra indentation on a new one. *)
  | Open of box * int
  | Close
  | Newline
[@@abstract]

(* While [size] is negative, it is minus the total width that was queued before the token. *)
type entry = { token : token; width : int; mutable size : int } [@@abstract]

type formatter = {
  write : string -> unit;
  flush : unit -> unit;
  queue : entry Queue.t;
  mutable unsized : (int * entry) list;
  mutable boxes : (box * int) list;
  mutable margin : int;
  mutable max_indent : int;
  mutable space_left : int;
  mutable indent : int;
  mutable at_line_start : bool;
  mutable printed : int;
  mutable queued : int;
  mutable depth : int;
}
[@@abstract]

open struct
  external unsupported : string -> 'a = "objlens_unsupported"

  let too_wide = 1000000010

  let new_line f offset width =
    f.indent <- min f.max_indent (f.margin - width + offset);
    f.space_left <- f.margin - f.indent;
    f.at_line_start <- true;
    f.write ("\n" ^ String.make (max 0 f.indent) ' ')

  let spaces f n = f.space_left <- f.space_left - n; f.write (String.make (max 0 n) ' ')

  let print f size token =
    match (token, f.boxes) with
    | Text s, _ -> f.space_left <- f.space_left - size; f.write s; f.at_line_start <- false
    | Open (box, indent), enclosing ->
        (if f.margin - f.space_left > f.max_indent then
           match enclosing with
           | [] -> f.write "\n"
           | ((Fitting | Horizontal), _) :: _ -> ()
           | (_, width) :: _ -> if width > f.space_left then new_line f 0 width);
        let box = if box = Vertical || size > f.space_left then box else Fitting in
        f.boxes <- (box, f.space_left - indent) :: enclosing
    | Close, _ :: outer -> f.boxes <- outer
    | Newline, (_, width) :: _ -> new_line f 0 width
    | Newline, [] -> f.write "\n"
    | Break (n, offset), (box, width) :: _ ->
        let breaks =
          match box with
          | Horizontal | Fitting -> false
          | Vertical | Consistent -> true
          | Packing -> size > f.space_left
          | Structural -> (not f.at_line_start) && (size > f.space_left || f.indent > f.margin - width + offset)
        in
        if breaks then new_line f offset width else spaces f n
    | (Close | Break _), [] -> ()

  let rec advance f =
    match Queue.peek_opt f.queue with
    | Some entry when entry.size >= 0 || f.queued - f.printed >= f.space_left ->
        Queue.drop f.queue;
        print f (if entry.size >= 0 then entry.size else too_wide) entry.token;
        f.printed <- f.printed + entry.width;
        advance f
    | _ -> ()

  let enqueue f entry = f.queued <- f.queued + entry.width; Queue.add entry f.queue

  (* Gives the latest unsized token its size, if it is of the kind that has just ended. *)
  let settle f ~break =
    match f.unsized with
    | (total, _) :: _ when total < f.printed -> f.unsized <- []
    | (_, entry) :: rest when break = (match entry.token with Break _ -> true | _ -> false) ->
        entry.size <- entry.size + f.queued;
        f.unsized <- rest
    | _ -> ()

  let enqueue_unsized f ~break token width =
    let entry = { token; width; size = -f.queued } in
    enqueue f entry;
    if break then settle f ~break;
    f.unsized <- (f.queued, entry) :: f.unsized

  let start_box f box indent = f.depth <- f.depth + 1; enqueue_unsized f ~break:false (Open (box, indent)) 0
end

let pp_close_box f () =
  if f.depth > 1 then (
    enqueue f { token = Close; width = 0; size = 0 };
    settle f ~break:true;
    settle f ~break:false;
    f.depth <- f.depth - 1)

open struct
  let restart f =
    Queue.clear f.queue;
    f.printed <- 1;
    f.queued <- 1;
    f.unsized <- [];
    f.boxes <- [];
    f.indent <- 0;
    f.depth <- 0;
    f.space_left <- f.margin;
    start_box f Packing 0

  let finish f ending =
    while f.depth > 1 do pp_close_box f () done;
    f.queued <- too_wide;
    advance f;
    f.write ending;
    restart f;
    f.flush ()

  let make write flush =
    let f =
      { write; flush; queue = Queue.create (); unsized = []; boxes = []; margin = 78; max_indent = 68; space_left = 78;
        indent = 0; at_line_start = true; printed = 1; queued = 1; depth = 0 }
    in
    restart f;
    f
end

let make_formatter output flush = make (fun s -> if s <> "" then output s 0 (String.length s)) flush
let formatter_of_out_channel out = make (output_string out) (fun () -> flush out)
let formatter_of_buffer buffer = make (Buffer.add_string buffer) ignore

open struct
  let standard out = let f = formatter_of_out_channel out in at_exit (fun () -> finish f ""); f
end

let std_formatter = standard stdout
let err_formatter = standard stderr
let stdbuf = Buffer.create 512
let str_formatter = formatter_of_buffer stdbuf
let pp_print_flush f () = finish f ""
let pp_print_newline f () = finish f "\n"

open struct
  let drain buffer f = pp_print_flush f (); let s = Buffer.contents buffer in Buffer.reset buffer; s
end

let flush_str_formatter () = drain stdbuf str_formatter
let pp_print_as f width s = enqueue f { token = Text s; width; size = width }; advance f
let pp_print_string f s = pp_print_as f (String.length s) s
let pp_print_bytes f b = pp_print_string f (Bytes.to_string b)
let pp_print_int f n = pp_print_string f (string_of_int n)
let pp_print_float f x = pp_print_string f (string_of_float x)
let pp_print_bool f b = pp_print_string f (string_of_bool b)
let pp_print_char f c = pp_print_string f (String.make 1 c)
let pp_print_nothing (_ : formatter) () = ()
let pp_open_hbox f () = start_box f Horizontal 0
let pp_open_vbox f indent = start_box f Vertical indent
let pp_open_hvbox f indent = start_box f Consistent indent
let pp_open_hovbox f indent = start_box f Packing indent
let pp_open_box f indent = start_box f Structural indent
let pp_print_break f n offset = enqueue_unsized f ~break:true (Break (n, offset)) n
let pp_print_space f () = pp_print_break f 1 0
let pp_print_cut f () = pp_print_break f 0 0
let pp_force_newline f () = enqueue f { token = Newline; width = 0; size = 0 }; advance f
let pp_get_margin f () = f.margin
let pp_get_max_indent f () = f.max_indent
let pp_set_max_indent f n = if n > 1 && n < f.margin then (f.max_indent <- n; restart f)

let pp_set_margin f n =
  if n >= 1 then (
    let reserved = f.margin - f.max_indent in
    f.margin <- min n (too_wide - 1);
    pp_set_max_indent f (if f.max_indent <= f.margin then f.max_indent else max (f.margin - reserved) (f.margin / 2)))

let pp_print_iter ?(pp_sep = pp_print_cut) (iter : ('a -> unit) -> 'b -> unit) print f items =
  let first = ref true in
  iter (fun x -> if !first then first := false else pp_sep f (); print f x) items

let pp_print_list ?pp_sep print f l = pp_print_iter ?pp_sep List.iter print f l
let pp_print_array ?pp_sep print f a = pp_print_iter ?pp_sep Array.iter print f a
let pp_print_seq ?pp_sep print f seq = pp_print_iter ?pp_sep Seq.iter print f seq
let pp_print_option ?(none = pp_print_nothing) print f = function None -> none f () | Some x -> print f x
let pp_print_result ~ok ~error (f : formatter) r : unit = match r with Ok x -> ok f x | Error e -> error f e

let pp_print_either ~left ~right (f : formatter) e : unit =
  match e with Either.Left x -> left f x | Either.Right x -> right f x

let pp_print_text f text =
  let word f s = if s <> "" then pp_print_string f s in
  let line f s = pp_print_list ~pp_sep:pp_print_space word f (String.split_on_char ' ' s) in
  pp_print_list ~pp_sep:pp_force_newline line f (String.split_on_char '\n' text)

open struct
  let after s i = String.sub s i (String.length s - i)
  let words s = List.filter (fun word -> word <> "") (String.split_on_char ' ' s)

  (* Splits pieces that begin with "<...>" into the text between the brackets and the rest. *)
  let bracketed pieces =
    let rec inside text = function
      | Literal s :: rest -> (
          match String.index_opt s '>' with
          | Some i -> Some (text ^ String.sub s 0 i, Literal (after s (i + 1)) :: rest)
          | None -> inside (text ^ s) rest)
      | Converted s :: rest -> inside (text ^ s) rest
      | _ -> None
    in
    match pieces with
    | Literal s :: rest when s <> "" && s.[0] = '<' -> inside "" (Literal (after s 1) :: rest)
    | _ -> None

  let open_described f description =
    let text = String.trim description in
    let rec letters i = if i < String.length text && text.[i] >= 'a' && text.[i] <= 'z' then letters (i + 1) else i in
    let invalid () = failwith (Printf.sprintf "invalid box description %S" description) in
    let box =
      match String.sub text 0 (letters 0) with
      | "" | "b" -> Structural
      | "h" -> Horizontal
      | "v" -> Vertical
      | "hv" -> Consistent
      | "hov" -> Packing
      | _ -> invalid ()
    in
    match List.map int_of_string_opt (words (after text (letters 0))) with
    | [] -> start_box f box 0
    | [ Some indent ] -> start_box f box indent
    | _ -> invalid ()

  let rec render f = function
    | [] -> ()
    | Literal "" :: rest -> render f rest
    | Converted s :: rest -> pp_print_string f s; render f rest
    | Printer print :: rest -> ignore (print (Obj.repr f)); render f rest
    | Applied (print, x) :: rest -> ignore (print (Obj.repr f) x); render f rest
    | Flush :: rest -> pp_print_flush f (); render f rest
    | Literal s :: rest -> (
        match String.index_opt s '@' with
        | Some 0 when String.length s > 1 -> render f (directive f s.[1] (Literal (after s 2) :: rest))
        | Some i when i > 0 -> pp_print_string f (String.sub s 0 i); render f (Literal (after s i) :: rest)
        | _ -> pp_print_string f s; render f rest)

  (* Obeys the character that follows an [@], and returns the pieces that are left. *)
  and directive f c rest =
    match (c, bracketed rest) with
    | '[', Some (description, rest) -> open_described f description; rest
    | '[', None -> pp_open_box f 0; rest
    | ']', _ -> pp_close_box f (); rest
    | ',', _ -> pp_print_cut f (); rest
    | ' ', _ -> pp_print_space f (); rest
    | ';', _ -> (
        (* Unlike a box's indentation, a break's sizes cannot come from arguments. *)
        let sizes (text, after) = (List.map int_of_string_opt (words text), after @ List.tl rest) in
        match Option.map sizes (bracketed [ List.hd rest ]) with
        | Some ([ Some n ], rest) -> pp_print_break f n 0; rest
        | Some ([ Some n; Some offset ], rest) -> pp_print_break f n offset; rest
        | _ -> pp_print_space f (); rest)
    | '.', _ -> pp_print_newline f (); rest
    | '\n', _ -> pp_force_newline f (); rest
    | '?', _ -> pp_print_flush f (); rest
    | '@', _ -> pp_print_char f '@'; rest
    | ('{' | '}' | '<'), _ -> unsupported ("the Format directive @" ^ String.make 1 c)
    | _ -> pp_print_char f '@'; pp_print_char f c; rest
end

let kfprintf k f (format : ('a, formatter, unit, 'd) format4) = collect (fun pieces -> render f pieces; k f) format
let ikfprintf k (f : formatter) (format : ('a, formatter, unit, 'd) format4) = collect (fun _ -> k f) format

let kdprintf k (format : ('a, formatter, unit, 'd) format4) =
  collect (fun pieces -> k (fun f -> render f pieces)) format

let fprintf f format = kfprintf ignore f format
let ifprintf f format = ikfprintf ignore f format
let dprintf format = kdprintf (fun print -> print) format
let printf format = fprintf std_formatter format
let eprintf format = fprintf err_formatter format

open struct
  let to_text pieces =
    let buffer = Buffer.create 64 in
    let f = formatter_of_buffer buffer in
    render f pieces;
    drain buffer f
end

let kasprintf k (format : ('a, formatter, unit, 'd) format4) = collect (fun pieces -> k (to_text pieces)) format
let asprintf format = kasprintf (fun s -> s) format

let ksprintf k (format : ('a, unit, string, 'd) format4) =
  let run = function
    | Printer print -> Converted (Obj.obj (print (Obj.repr ())))
    | Applied (print, x) -> Converted (Obj.obj (print (Obj.repr ()) x))
    | piece -> piece
  in
  collect (fun pieces -> k (to_text (List.map run pieces))) format

let sprintf format = ksprintf (fun s -> s) format
let open_box = pp_open_box std_formatter
let open_hbox = pp_open_hbox std_formatter
let open_vbox = pp_open_vbox std_formatter
let open_hvbox = pp_open_hvbox std_formatter
let open_hovbox = pp_open_hovbox std_formatter
let close_box = pp_close_box std_formatter
let print_string = pp_print_string std_formatter
let print_bytes = pp_print_bytes std_formatter
let print_int = pp_print_int std_formatter
let print_float = pp_print_float std_formatter
let print_bool = pp_print_bool std_formatter
let print_char = pp_print_char std_formatter
let print_space = pp_print_space std_formatter
let print_cut = pp_print_cut std_formatter
let force_newline = pp_force_newline std_formatter
let print_flush = pp_print_flush std_formatter
let print_newline = pp_print_newline std_formatter
let set_margin = pp_set_margin std_formatter
let get_margin = pp_get_margin std_formatter
let set_max_indent = pp_set_max_indent std_formatter
let get_max_indent = pp_get_max_indent std_formatter
let print_as = pp_print_as std_formatter
let print_break = pp_print_break std_formatter
