class type small = object method a : int end
class c : small =
  object method a = 1 method b = 2 end
