"Call sites that see two classes, and six."!

Object subclass: #Shape
	instanceVariableNames: 'size'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Shape methodsFor: 'benchmark'!
setSize: anInteger
	size := anInteger!

corners
	^ 4!

weight
	^ self area + self corners! !

Shape subclass: #Square
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Square methodsFor: 'benchmark'!
area
	^ size * size! !

Shape subclass: #Oblong
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Oblong methodsFor: 'benchmark'!
area
	^ size * (size + 3)! !

Shape subclass: #Triangle
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Triangle methodsFor: 'benchmark'!
area
	^ size * size // 2!

corners
	^ 3! !

Shape subclass: #Disc
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Disc methodsFor: 'benchmark'!
area
	^ size * size * 22 // 7!

corners
	^ 0! !

Disc subclass: #Ring
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Ring methodsFor: 'benchmark'!
area
	^ super area - size! !

Square subclass: #Frame
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Frame methodsFor: 'benchmark'!
weight
	^ super weight + 8! !

| kinds mixed pairs weight area |
kinds := {Square. Oblong. Triangle. Disc. Ring. Frame}.
mixed := (0 to: 599) collect: [:i | (kinds at: i + (i // 7) \\ 6 + 1) new setSize: i \\ 19 + 1].
pairs := (0 to: 599) collect: [:i | (kinds at: i \\ 2 + 1) new setSize: i \\ 23 + 1].
weight := area := 0.
2400 timesRepeat: [
	mixed do: [:shape | weight := weight + shape weight \\ 1000003].
	pairs do: [:shape | area := area + shape area \\ 1000003]].
Transcript show: 'weight ', weight printString; cr.
Transcript show: 'area ', area printString; cr!
