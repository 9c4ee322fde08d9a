let fine = 1
class cell x = object
  method get = x
end
