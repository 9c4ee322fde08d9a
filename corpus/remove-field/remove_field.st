"The nearest that one object comes to losing a slot is to hold nil in it."
| rex before |
Object subclass: #Pet
	instanceVariableNames: 'name trick' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Pet compile: 'trick: aString trick := aString'.
rex := Pet new trick: 'sit'.
before := rex class instSize.
rex trick: nil.
Transcript show: 'slots: ', rex class instVarNames printString; cr.
Transcript show: 'trick: ', (rex instVarNamed: 'trick') printString; cr.
Transcript show: 'answer: ', (rex class instSize < before ifTrue: ['yes'] ifFalse: ['no, only set to nil']); cr
