let fine = 1
let cast : 'a. 'a -> 'b = fun x -> x
