Object subclass: #Crate
	instanceVariableNames: 'width'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Lesson'
Crate compile: 'width: n width := n'
Crate compile: 'width ^width'

box := Crate new
box width: 3
size := box
	width
	squared
Transcript show: size; cr

| size |
Transcript show: size; cr.
size := 1.

| a b |
a := b := 2
(a + b) printString size = 1 ifTrue: [Transcript show: 'one digit'; cr]
'done' reversed do: [:c | Transcript nextPut: c]
Transcript cr
