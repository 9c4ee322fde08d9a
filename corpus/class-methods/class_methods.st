"Send the parent's factory message to the subclass."
| made |
Object subclass: #Animal
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Animal subclass: #Dog
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Animal class compile: 'create ^self new'.
made := Dog create.
Transcript show: 'Dog create makes ', made printString; cr.
Transcript show: 'found in ', (Dog class whichClassIncludesSelector: #create) name; cr.
Transcript show: 'answer: ', (made class == Dog ifTrue: ['yes, and self is the subclass'] ifFalse: ['no']); cr
