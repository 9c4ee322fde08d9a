"Teach one dog a trick, by moving it to a subclass of its own."
| rex tom |
Object subclass: #Dog
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Dog subclass: #RexAlone
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
rex := Dog new.
tom := Dog new.
RexAlone compile: 'trick ^''rolls over'''.
rex primitiveChangeClassTo: RexAlone new.
Transcript show: 'rex ', rex trick, '; tom can: ', (tom respondsTo: #trick) printString; cr.
Transcript show: 'rex is now ', rex printString; cr.
Transcript show: 'answer: ', (rex class == tom class ifTrue: ['yes'] ifFalse: ['only with a class of its own']); cr
