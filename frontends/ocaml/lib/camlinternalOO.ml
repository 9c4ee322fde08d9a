(* What the code of classes and objects calls. A table gathers a class's slots, methods and initializers. *)

type layout
type instance
type table = { layout : layout; mutable initializers : (instance -> unit) list } [@@abstract]

open struct
  external create_layout : string -> layout = "objlens_class_layout"
  external add_slot : layout -> string -> int = "objlens_class_slot"
  external add_link : layout -> string -> unit = "objlens_class_link"
  external add_method : layout -> string -> 'a -> bool -> unit = "objlens_class_define"
  external find_method : layout -> string -> 'a = "objlens_class_find"
  external chain : layout -> 'a = "objlens_class_chain"
  external instance : layout -> instance = "objlens_class_instance"

  let rec run_oldest_first self = function [] -> () | last :: earlier -> run_oldest_first self earlier; last self
end

let create_table name = { layout = create_layout name; initializers = [] }
let variable table name = add_slot table.layout name
let link table name = add_link table.layout name
let define table name code is_private = add_method table.layout name code is_private
let find table name = find_method table.layout name
let add_initializer table code = table.initializers <- code :: table.initializers
let allocate table = instance table.layout
let initialize table self = match table.initializers with [] -> self | all -> run_oldest_first self all; self

let make_class name extend =
  let table = create_table name in
  let create = extend table in
  (create, extend, chain table.layout)
