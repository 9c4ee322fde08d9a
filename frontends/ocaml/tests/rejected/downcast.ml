class animal = object method name = "animal" end
class dog = object inherit animal method bark = () end
let d =
  (new animal : animal :> dog)
