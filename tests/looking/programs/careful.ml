#load "unix.cma";;
type handle = Handle of Unix.file_descr
let write (Handle fd) = ignore (Unix.write_substring fd "abc" 0 3)
let use () =
  let handle = Handle (Unix.openfile "/dev/null" [ Unix.O_WRONLY ] 0o666) in
  Gc.finalise (fun (Handle fd) -> Unix.close fd) handle;
  write handle
let () = use (); Gc.full_major (); use (); Gc.full_major ()
