"Each definition adds its name and passes the call on."
| rex |
Object subclass: #Animal
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Animal subclass: #Dog
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Animal compile: 'path ^''superclass'''.
Dog compile: 'path ^''class, '', super path'.
rex := Dog new.
Transcript show: 'above Dog: ', Dog allSuperclasses asArray size printString, ' classes, starting with ', Dog superclass name; cr.
Transcript show: 'answer: ', rex path; cr
