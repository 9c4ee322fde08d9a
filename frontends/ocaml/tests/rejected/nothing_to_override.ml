class a = object method m = 1 end
class b = object
  inherit a
  method! n = 2
end
