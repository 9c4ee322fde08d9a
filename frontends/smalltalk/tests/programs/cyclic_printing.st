| list text |
list := OrderedCollection new.
list add: list.
text := list printString.
Transcript show: text size; space; show: (text last: 12); cr; show: ((1 to: 100) asArray printStringLimitedTo: 20); cr
