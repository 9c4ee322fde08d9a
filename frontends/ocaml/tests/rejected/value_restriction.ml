let cell = ref []
let () = cell := [ 1 ]
let () = cell := [ "one" ]
