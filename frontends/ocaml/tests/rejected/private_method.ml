class safe = object method private code = 1 method shut = () end
let () =
  print_int (new safe)#code
