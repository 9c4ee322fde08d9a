"Subclassing is a message to the parent, so the parent can override it."
Object subclass: #Animal
	instanceVariableNames: '' classVariableNames: 'Heard' poolDictionaries: '' category: 'Lesson'.
Animal class compile: 'heard ^Heard'.
Animal class compile: 'subclass: aName instanceVariableNames: slots classVariableNames: shared poolDictionaries: pools category: group
	Heard := aName.
	^super subclass: aName instanceVariableNames: slots classVariableNames: shared poolDictionaries: pools category: group'.
Animal subclass: #Dog
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Transcript show: 'Animal heard of ', Animal heard printString; cr.
Transcript show: 'answer: ', (Animal heard == Dog name ifTrue: ['yes, it is sent subclass:'] ifFalse: ['no']); cr
