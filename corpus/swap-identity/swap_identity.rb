# Swap two variables, and see whether a third reference notices.
left, right = ["left"], ["right"]
holder = { item: left }

left, right = right, left
swapped = holder[:item] == ["right"]
puts "after swapping variables, the holder sees #{holder[:item]}"

holder[:item].replace(["right"])
puts "after replacing contents, the holder sees #{holder[:item]}"
puts "answer: #{swapped ? "yes" : "no, only their contents"}"
