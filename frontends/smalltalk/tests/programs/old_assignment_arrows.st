| total i |
total _ 0. i _ 0.
[(i _ i + 1) <= 10] whileTrue: [i odd ifFalse: [total _ total + i]].
10 to: 1 by: -3 do: [:k | Transcript show: k; space].
1 to: 2 by: 0.5 do: [:k | Transcript show: k; space].
(1/2) to: 2 do: [:k | Transcript show: k; space].
Transcript show: total; cr
