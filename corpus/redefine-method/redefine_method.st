"Redefine a method while an instance is alive."
| rex before |
Object subclass: #Dog
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Dog compile: 'speak ^''woof'''.
rex := Dog new.
before := rex speak.
Dog compile: 'speak ^''WOOF'''.
Transcript show: 'before: ', before, ', after: ', rex speak; cr.
Transcript show: 'answer: ', (rex speak = before ifTrue: ['no'] ifFalse: ['yes, at the next call']); cr
