let point = object method x = 1 method y = 2 end
let () = print_int point#x
let () = print_int point#z
