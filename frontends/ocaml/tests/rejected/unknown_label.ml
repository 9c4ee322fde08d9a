let f ~a () = a + 1
let n =
  f ~a:1
    ~b:2 ()
