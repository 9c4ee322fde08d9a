"Try to give one pet a slot that its class does not declare."
| rex byName byIndex |
Object subclass: #Pet
	instanceVariableNames: 'name' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
rex := Pet new.
rex instVarNamed: 'name' put: 'Rex'.
byName := [rex instVarNamed: 'trick' put: 'sit'. true] on: Error do: [:e | false].
byIndex := [rex instVarAt: Pet instSize + 1 put: 'sit'. true] on: Error do: [:e | false].
Transcript show: 'stored by name: ', byName printString; cr.
Transcript show: 'stored past the last slot: ', byIndex printString; cr.
Transcript show: 'answer: ', (byName | byIndex ifTrue: ['yes'] ifFalse: ['no, the class fixes the slots']); cr
