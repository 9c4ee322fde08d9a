#load "unix.cma";;
module File : sig
  type t
  val create : string -> t
  val write : t -> string -> int
end = struct
  type t = Handle of Unix.file_descr

  let create path =
    let handle = Handle (Unix.openfile path [ Unix.O_WRONLY ] 0o666) in
    Gc.finalise (fun (Handle fd) -> Unix.close fd) handle;
    handle

  let write (Handle fd as handle) text =
    let written = Unix.write_substring fd text 0 (String.length text) in
    (* Using the handle here keeps it alive until the write is over. *)
    ignore (Sys.opaque_identity handle);
    written
end

let escape () =
  let (File.Handle fd) = File.create "/dev/null" in
  fd
