"A guard closes its resource when collected. Keep the resource and drop the guard."
| resource |
Object subclass: #Guard
	instanceVariableNames: 'resource' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Guard compile: 'initialize
	resource := OrderedCollection with: #opened.
	self toFinalizeSend: #add: to: resource with: #closed'.
Guard compile: 'resource ^resource'.
resource := Guard new resource.
Smalltalk garbageCollect.
Transcript show: 'the resource has been ', resource asArray printString; cr.
Transcript show: 'answer: ', (resource last == #closed
	ifTrue: ['yes, and is closed while in use']
	ifFalse: ['no, it keeps its guard alive']); cr
