"Watch an object while its class gains a variable."
| box |
Object subclass: #Crate
	instanceVariableNames: 'width depth' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Crate compile: 'initialize width := 1. depth := 2'.
box := Crate new.
box inspect.
Transcript show: box instanceVariableValues asArray printString; cr.
Crate addInstVarName: 'tint'.
Transcript show: box instanceVariableValues asArray printString; cr.
