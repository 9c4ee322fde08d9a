"Remove the first of two variables from a class that has an instance."
| rex |
Object subclass: #Pet
	instanceVariableNames: 'age name' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
rex := Pet new.
rex instVarNamed: 'age' put: 3.
rex instVarNamed: 'name' put: 'Rex'.
Pet removeInstVarName: 'age'.
Transcript show: 'slots: ', rex class instVarNames printString; cr.
Transcript show: 'first slot: ', (rex instVarAt: 1) printString; cr.
Pet addInstVarName: 'age'.
Transcript show: 'age, added again: ', (rex instVarNamed: 'age') printString; cr.
Transcript show: 'answer: ', ((rex instVarNamed: 'age') isNil ifTrue: ['the slot and its value go'] ifFalse: ['they keep the value']); cr
