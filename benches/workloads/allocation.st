"Short-lived trees and pairs, made while a large tree stays alive."!

Object subclass: #Tree
	instanceVariableNames: 'left right'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Tree methodsFor: 'benchmark'!
left: aTree right: anotherTree
	left := aTree.
	right := anotherTree!

count
	^ left isNil ifTrue: [1] ifFalse: [1 + left count + right count]! !

!Tree class methodsFor: 'benchmark'!
build: depth
	depth = 0 ifTrue: [^ self new left: nil right: nil].
	^ self new left: (self build: depth - 1) right: (self build: depth - 1)! !

Object subclass: #Pair
	instanceVariableNames: 'x y'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Pair methodsFor: 'benchmark'!
x
	^ x!

y
	^ y!

x: newX y: newY
	x := newX.
	y := newY!

+ other
	^ Pair new x: x + other x \\ 1009 y: y + other y \\ 1013! !

| kept nodes position |
kept := Tree build: 16.
nodes := 0.
position := Pair new x: 0 y: 0.
1 to: 400 do: [:round |
	nodes := nodes + (Tree build: 11) count.
	1 to: 1000 do: [:i | position := position + (Pair new x: i y: round)]].
Transcript show: 'nodes ', (nodes + kept count) printString; cr.
Transcript show: 'position ', position x printString, ' ', position y printString; cr!
