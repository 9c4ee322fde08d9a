class greeter = object (self)
  method greet =
    print_endline self#name
end
