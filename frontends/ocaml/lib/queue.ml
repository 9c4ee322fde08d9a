(* First in, first out. *)

type 'a cell = { item : 'a; mutable next : 'a cell option } [@@abstract]
type 'a t = { mutable length : int; mutable first : 'a cell option; mutable last : 'a cell option } [@@abstract]

exception Empty

let create () = { length = 0; first = None; last = None }
let clear q = q.length <- 0; q.first <- None; q.last <- None
let length q = q.length
let is_empty q = q.length = 0

open struct
  let attach q first last n =
    (match q.last with None -> q.first <- first | Some cell -> cell.next <- first);
    q.last <- last;
    q.length <- q.length + n
end

let add item q = let cell = Some { item; next = None } in attach q cell cell 1
let push = add
let peek q = match q.first with None -> raise Empty | Some cell -> cell.item
let top = peek

let take q =
  match q.first with
  | None -> raise Empty
  | Some { item; next = None } -> clear q; item
  | Some { item; next } -> q.first <- next; q.length <- q.length - 1; item

let pop = take
let drop q = ignore (take q)
let peek_opt q = if is_empty q then None else Some (peek q)
let take_opt q = if is_empty q then None else Some (take q)

let fold f acc q =
  let rec from acc = function None -> acc | Some { item; next } -> from (f acc item) next in
  from acc q.first

let iter f q = fold (fun () item -> f item) () q
let copy q = let twin = create () in iter (fun item -> add item twin) q; twin

let transfer source target =
  if source.length > 0 then (attach target source.first source.last source.length; clear source)

let to_seq q = Seq.unfold (function None -> None | Some cell -> Some (cell.item, cell.next)) q.first
let add_seq q seq = Seq.iter (fun item -> add item q) seq
let of_seq seq = let q = create () in add_seq q seq; q
