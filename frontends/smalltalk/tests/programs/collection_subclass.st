| ring |
Collection subclass: #Ring instanceVariableNames: 'items' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Ring compile: 'initialize items := OrderedCollection new'; compile: 'do: b items do: b'.
Ring compile: 'add: x items size = 3 ifTrue: [items removeFirst]. ^items add: x'.
ring := Ring new addAll: (1 to: 5); yourself.
Transcript show: ring; cr; show: (ring collect: [:x | x * x]); cr; show: (ring detect: [:x | x even]); cr.
Transcript show: {ring size. ring sum. ring includes: 2. ring asArray. ring isEmpty} printString; cr
