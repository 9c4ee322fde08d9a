type fine = int
type t = Box of 'a
