"Walk the heap for the instances of a class."
| tickets found |
Object subclass: #Ticket
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
tickets := OrderedCollection new.
tickets add: Ticket new; add: Ticket new.
tickets add: tickets first copy.
found := Ticket allInstances size.
Transcript show: 'made ', tickets size printString, ', one of them a copy; found ', found printString; cr.
Transcript show: 'answer: ', (found = tickets size ifTrue: ['yes, allInstances'] ifFalse: ['only some']); cr
