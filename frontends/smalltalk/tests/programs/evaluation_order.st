| x |
x := 1.
Transcript show: x + (x := 5); space; show: {x. x := 2. x} printString; space; show: (x max: (x := 0)); cr.
Transcript show: 2 + 3 * 4; space; show: (2 raisedTo: 1 + 2); cr
