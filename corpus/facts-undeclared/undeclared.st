"The class has no variable called tint, and no class has addInstanceName:."
| box |
Object subclass: #Crate
	instanceVariableNames: 'width' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Crate compile: 'tint ^tint'.
box := Crate new.
Transcript show: 'tint reads as ', box tint printString; cr.
[Crate addInstanceName: 'tint'] on: Error do: [:e |
	Transcript show: e class name, ': ', e message selector; cr].
Transcript show: 'slots: ', Crate instVarNames printString; cr.
