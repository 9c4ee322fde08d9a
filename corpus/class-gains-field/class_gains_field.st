"Add a variable to a class that already has an instance."
| rex |
Object subclass: #Pet
	instanceVariableNames: 'name' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Pet compile: 'initialize name := ''Rex'''.
rex := Pet new.
Transcript show: 'before: ', rex class instVarNames printString; cr.
Pet addInstVarName: 'age'.
Transcript show: 'after: ', rex class instVarNames printString; cr.
Transcript show: 'name is still ', (rex instVarNamed: 'name'); cr.
Transcript show: 'answer: ', 'they gain a slot holding ', (rex instVarNamed: 'age') printString; cr
