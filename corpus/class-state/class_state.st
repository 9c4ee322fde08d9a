"Count through a subclass, in both kinds of class-level variable."
| verdict |
Object subclass: #Vehicle
	instanceVariableNames: '' classVariableNames: 'Shared' poolDictionaries: '' category: 'Lesson'.
Vehicle class instanceVariableNames: 'own'.
Vehicle subclass: #Bike
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Vehicle class compile: 'count Shared := 1. own := 1'.
Vehicle class compile: 'counts ^{Shared. own}'.
Bike count.
Transcript show: 'Vehicle: ', Vehicle counts printString, ', Bike: ', Bike counts printString; cr.
verdict := [:i | (Vehicle counts at: i) = (Bike counts at: i) ifTrue: ['is'] ifFalse: ['is not']].
Transcript show: 'answer: ', 'a class variable ', (verdict value: 1), ', a class-side one ', (verdict value: 2); cr
