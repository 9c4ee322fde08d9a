"Make each value twice, and ask whether the two are the same object."
| makers same |
makers := {
	'small integers' -> [6 * 7].
	'large integers' -> [2 raisedTo: 100].
	'floats' -> [3 / 2.0].
	'symbols' -> ['rex' asSymbol].
	'strings' -> [42 printString]}.
same := OrderedCollection new.
makers do: [:each |
	each value value == each value value
		ifTrue: [same add: each key. Transcript show: each key, ': one value'; cr]
		ifFalse: [Transcript show: each key, ': two objects'; cr]].
Transcript show: 'answer: ', (same allButFirst inject: same first into: [:text :kind | text, ', ', kind]); cr
