"Build a selector from strings, and send it."
| rex selector |
Object subclass: #Dog
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Dog compile: 'rollOver ^''rolls over'''.
rex := Dog new.
selector := ('roll', 'Over') asSymbol.
Transcript show: selector printString, ': ', (rex perform: selector); cr.
Transcript show: 'with an argument: ', (3 perform: #+ with: 4) printString; cr.
Transcript show: 'answer: ', ((rex perform: selector) = rex rollOver ifTrue: ['yes, perform:'] ifFalse: ['no']); cr
