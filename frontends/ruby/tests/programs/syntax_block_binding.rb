def outer(value = nil) = [:outer, value, block_given?]
def inner(value = nil) = [:inner, block_given?]
result = outer inner do end
p result
p(outer inner { })
result = outer (1) { }
p result
result = outer -> do 1 end.call do end
p result
def returned
  return inner do end
end
p returned
count = 0
while count < [1, 2].size do count += 1 end
p count
total = [1, 2, 3]
  # comments may stand between the links
  .map { _1 * 2 }
  &.sum
p total
ready = total > 1
  && total < 100
p ready
