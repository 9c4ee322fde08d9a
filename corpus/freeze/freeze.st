"An object with no setters is the nearest thing to a frozen one."
| shelf |
Object subclass: #Shelf
	instanceVariableNames: 'label' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Shelf compile: 'initialize label := #poetry'.
Shelf compile: 'label ^label'.
shelf := Shelf new.
Transcript show: 'has a setter: ', (shelf respondsTo: #label:) printString; cr.
shelf instVarNamed: 'label' put: #prose.
Transcript show: 'after a reflective write: ', shelf label printString; cr.
Transcript show: 'answer: ', (shelf label == #poetry ifTrue: ['yes'] ifFalse: ['no, only by having no setters']); cr
