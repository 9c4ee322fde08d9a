| x |
x := 1.0.
1 to: 60 do: [:i | x := x * 7 / 3. Transcript show: x; space; show: 1 / x; space; show: (x raisedTo: 13); space; show: (x raisedTo: -13); cr]
