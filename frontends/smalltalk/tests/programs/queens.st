| solutions |
Object subclass: #Board instanceVariableNames: 'rows found' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Board compile: 'solve: n rows := Array new: n. found := OrderedCollection new. self place: 1. ^found'.
Board compile: 'safe: c at: r 1 to: r - 1 do: [:p | ((rows at: p) = c or: [((rows at: p) - c) abs = (r - p)]) ifTrue: [^false]]. ^true'.
Board compile: 'place: r
	r > rows size ifTrue: [^found add: rows copy].
	1 to: rows size do: [:c | (self safe: c at: r) ifTrue: [rows at: r put: c. self place: r + 1]]'.
solutions := Board new solve: 6.
solutions do: [:each | Transcript show: each printString] separatedBy: [Transcript cr].
Transcript cr
