"Misspell an instance variable, and ask for it by name."
| rex read |
Object subclass: #Pet
	instanceVariableNames: 'name' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
rex := Pet new.
rex instVarNamed: 'name' put: 'Rex'.
read := [:field | [(rex instVarNamed: field) printString] on: Error do: [:e | 'an error']].
Transcript show: 'name: ', (read value: 'name'); cr.
Transcript show: 'nmae: ', (read value: 'nmae'); cr.
Transcript show: 'answer: ', (read value: 'nmae'); cr
