"Adds a variable in front of the others in a class that has a million live instances."
| crates |
Object subclass: #Crate
	instanceVariableNames: 'width depth'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'.
Crate compile: 'width ^ width'.
Crate compile: 'width: anInteger width := anInteger'.
crates := (1 to: 1000000) collect: [:i | Crate new width: i].
Object subclass: #Crate
	instanceVariableNames: 'tint width depth'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'.
Transcript show: 'slots ', crates last class instSize printString; cr.
Transcript show: 'width ', crates last width printString; cr
