class c = object
  method id : 'a. 'a -> 'a =
    fun x -> x + 1
end
