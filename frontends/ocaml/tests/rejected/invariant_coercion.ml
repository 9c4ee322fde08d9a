class animal = object method name = "animal" end
class dog = object inherit animal method bark = () end
let kennel = ref (new dog)
let pen = (kennel :> animal ref)
