"A MessageSend is a receiver and a selector, kept to be sent later."
| rex detached |
Object subclass: #Dog
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Dog compile: 'me ^self'.
rex := Dog new.
detached := MessageSend receiver: rex selector: #me.
Transcript show: 'the method alone is a ', (Dog compiledMethodAt: #me) class name; cr.
Transcript show: 'the send answers ', detached value printString; cr.
Transcript show: 'answer: ', (detached value == rex ifTrue: ['still that object'] ifFalse: [detached value printString]); cr
