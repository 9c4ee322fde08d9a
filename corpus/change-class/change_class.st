"Change an object's class to one with the same layout, then to one with more slots."
| pet refused |
Object subclass: #Tadpole
	instanceVariableNames: 'name' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Object subclass: #Frog
	instanceVariableNames: 'name' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Object subclass: #Prince
	instanceVariableNames: 'name realm' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
pet := Tadpole new.
pet primitiveChangeClassTo: Frog new.
Transcript show: 'same layout: now ', pet printString; cr.
refused := [pet primitiveChangeClassTo: Prince new. false] on: Error do: [:e | true].
Transcript show: 'another layout refused: ', refused printString; cr.
Transcript show: 'answer: ', (pet class == Tadpole
	ifTrue: ['no']
	ifFalse: [refused ifTrue: ['yes, if the layouts match'] ifFalse: ['yes']]); cr
