module File : sig type t val make : unit -> t end = struct
  type t = int
  let make () = 3
end
let n = 1 +
  File.make ()
