"Making and calling closures, captured variables, and the collection methods that take blocks."!

Object subclass: #Combinators
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Combinators methodsFor: 'benchmark'!
accumulator
	| sum |
	sum := 0.
	^ [:amount | sum := sum + amount]!

adder: amount
	^ [:x | x + amount]!

compose: first with: second
	^ [:x | second value: (first value: x)]! !

| make numbers called folded |
make := Combinators new.
numbers := (1 to: 100) asArray.
called := folded := 0.
1 to: 4000 do: [:round | | add sum found |
	add := make accumulator.
	numbers do: [:n | add value: ((make compose: (make adder: n) with: (make adder: round)) value: 1)].
	called := called + (add value: 0) \\ 1000003.
	sum := ((numbers collect: [:n | n * 3 + round]) select: [:n | n \\ 2 = 0]) inject: 0 into: [:a :b | a + b].
	found := numbers detect: [:n | n * n > (round \\ 5000)].
	folded := folded + sum + found \\ 1000003].
Transcript show: 'called ', called printString; cr.
Transcript show: 'folded ', folded printString; cr!
