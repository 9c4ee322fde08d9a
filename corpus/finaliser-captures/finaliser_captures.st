"One executor's argument refers to the object that it is waiting for."
| ran |
Object subclass: #Resource
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Resource compile: 'careful: log self toFinalizeSend: #add: to: log with: #careful -> nil'.
Resource compile: 'careless: log self toFinalizeSend: #add: to: log with: #careless -> self'.
ran := OrderedCollection new.
Resource new careful: ran.
Resource new careless: ran.
Smalltalk garbageCollect.
ran := ran collect: [:each | each key].
Transcript show: 'executors that ran: ', ran asArray printString; cr.
Transcript show: 'answer: ', ((ran includes: #careless) ifTrue: ['it still runs'] ifFalse: ['the object is never collected']); cr
