"Send an unknown message to a plain object, then to one that catches it."
| failure caught |
Object subclass: #Echo
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Echo compile: 'doesNotUnderstand: aMessage ^aMessage'.
failure := [Object new quack: 2] on: Error do: [:e | e class name].
caught := Echo new quack: 2.
Transcript show: 'plain object: ', failure; cr.
Transcript show: 'overridden: ', caught selector, ' with ', caught arguments printString; cr.
Transcript show: 'answer: ', failure, (caught selector == #quack:
	ifTrue: [', unless doesNotUnderstand: answers']
	ifFalse: ['']); cr
