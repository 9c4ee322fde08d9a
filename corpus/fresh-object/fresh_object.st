"The class declares two variables. What is in them before any method runs?"
| box slots empty |
Object subclass: #Crate
	instanceVariableNames: 'width depth' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
box := Crate new.
slots := (1 to: Crate instSize) collect: [:i | box instVarAt: i].
Transcript show: 'declared: ', Crate instVarNames printString; cr.
Transcript show: 'at birth: ', slots printString; cr.
empty := (slots select: [:each | each isNil]) size.
Transcript show: 'answer: ', slots size printString, ' slots, ', empty printString, ' of them nil'; cr
