"A method in the middle class calls super, on an instance of the bottom class."
| reached |
Object subclass: #Animal
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Animal subclass: #Dog
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Dog subclass: #Puppy
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Animal compile: 'level ^#Animal'.
Dog compile: 'level ^#Dog'.
Dog compile: 'levelAbove ^super level'.
reached := Puppy new levelAbove.
Transcript show: 'super in Dog, with a Puppy as receiver, reaches ', reached; cr.
Transcript show: 'answer: ', (reached == Dog superclass name
	ifTrue: ['above the method''s class']
	ifFalse: ['above the receiver''s class']); cr
