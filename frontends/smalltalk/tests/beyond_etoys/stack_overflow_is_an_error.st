Object compile: 'forever ^self forever + 1'.
Transcript show: ([3 forever] on: Error do: [:e | e messageText]); cr; show: 'alive'; cr
