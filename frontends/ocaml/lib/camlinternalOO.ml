(* What the code of classes and objects calls. A table gathers a class's slots, methods and initializers. *)

type layout
type instance

type table = { layout : layout; mutable variables : (string * int) list; mutable initializers : (instance -> unit) list }
[@@abstract]

open struct
  external create_layout : unit -> layout = "objlens_class_layout"
  external add_slot : layout -> string -> bool -> int = "objlens_class_slot"
  external add_link : layout -> string -> unit = "objlens_class_link"
  external add_method : layout -> string -> 'a -> bool -> unit = "objlens_class_define"
  external find_method : layout -> string -> 'a = "objlens_class_find"
  external chain : layout -> 'a = "objlens_class_chain"
  external instance : layout -> instance = "objlens_class_instance"

  let rec run_oldest_first self = function [] -> () | last :: earlier -> run_oldest_first self earlier; last self
  let among names = List.filter (fun (name, _) -> List.mem name names)
end

let create_table () = { layout = create_layout (); variables = []; initializers = [] }
let captured table name = add_slot table.layout name true

(* Two instance variables of one name are one slot. *)
let variable table name =
  match List.assoc_opt name table.variables with
  | Some index -> index
  | None ->
      let index = add_slot table.layout name false in
      table.variables <- (name, index) :: table.variables;
      index

(* Around an [inherit], so that the parent shares only the variables that its type shows. *)
let narrow table visible = let outer = table.variables in table.variables <- among visible outer; outer
let widen table visible outer = table.variables <- among visible table.variables @ outer

let link table name = add_link table.layout name
let define table name code is_private = add_method table.layout name code is_private
let find table name = find_method table.layout name
let alias table name other = define table other (find table name) (String.contains other '@')
let add_initializer table code = table.initializers <- code :: table.initializers
let allocate table = instance table.layout
let initialize table self = match table.initializers with [] -> self | all -> run_oldest_first self all; self

let make_class extend =
  let table = create_table () in
  let create = extend table in
  (create, extend, chain table.layout)
