type fine = int
type t = t list
