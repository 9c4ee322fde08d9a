(* Atomic references. With one domain they are ordinary mutable cells. *)

type 'a t = { mutable value : 'a } [@@abstract]

let make value = { value }
let get a = a.value
let set a value = a.value <- value
let exchange a value = let old = a.value in a.value <- value; old
let compare_and_set a seen value = a.value == seen && (a.value <- value; true)
let fetch_and_add a n = exchange a (a.value + n)
let incr a = a.value <- a.value + 1
let decr a = a.value <- a.value - 1
