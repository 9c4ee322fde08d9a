class virtual shape = object method virtual area : float end
let s =
  new shape
