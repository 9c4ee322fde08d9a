| counter one other blocks fib compose |
counter := [| count | count := 0. [count := count + 1]].
one := counter value.
other := counter value.
one value; value.
Transcript show: {one value. other value} printString; cr.
blocks := OrderedCollection new.
1 to: 3 do: [:i | blocks add: [i]].
#(4 5) do: [:each | | twice | twice := each * 2. blocks add: [twice]].
Transcript show: (blocks collect: [:each | each value]) printString; cr.
fib := [:n | n < 2 ifTrue: [n] ifFalse: [(fib value: n - 1) + (fib value: n - 2)]].
compose := [:f :g | [:x | f value: (g value: x)]].
Transcript show: ((compose value: fib value: [:x | x + 1]) value: 9); cr.
Transcript show: (([:a | [:b | [:c | | d | d := a. [d := d + b + c] value. d]]] value: 1) value: 20) numArgs; cr.
Transcript show: ((([:a | [:b | [:c | | d | d := a. [d := d + b + c] value. d]]] value: 1) value: 20) value: 300); cr.
Transcript show: ([[:x | x] value] on: Error do: [:e | e messageText]); cr.
Transcript show: ([[] value: 1 value: 2] on: Error do: [:e | e messageText]); cr.
Transcript show: ([:x | x] cull: 1 cull: 2); space; show: (3 ifNotNil: [:x | x + 1]); space; show: (#(1 -2) collect: #abs); cr.
Transcript show: ([3 value: 4] on: MessageNotUnderstood do: [:e | e message selector]); cr
