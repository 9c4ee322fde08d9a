"A robot quacks, but does not descend from Duck."
Object subclass: #Duck
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Duck subclass: #Mallard
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Object subclass: #Robot
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Duck compile: 'quack ^''quack'''.
Robot compile: 'quack ^''beep'''.
{Mallard new. Robot new} do: [:each |
	Transcript show: each class name, ' says ', each quack, '; isKindOf: Duck ', (each isKindOf: Duck) printString; cr].
Transcript show: 'answer: ', ((Robot new isKindOf: Duck) ifTrue: ['its methods'] ifFalse: ['its superclasses']); cr
