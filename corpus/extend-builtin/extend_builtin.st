"Add a method to Integer, and send it to literals."
| before |
before := 21 respondsTo: #twice.
Integer compile: 'twice ^self * 2'.
Transcript show: 'understood before: ', before printString; cr.
Transcript show: '21 twice is ', 21 twice printString; cr.
Transcript show: 'a large one: ', 20 factorial twice printString; cr.
Transcript show: 'answer: ', (before not & (21 respondsTo: #twice)
	ifTrue: ['yes, like any other class']
	ifFalse: ['no']); cr
