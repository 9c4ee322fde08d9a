"Make a class whose name and methods come from data."
| made |
made := Object subclass: ('Made', 'Dog') asSymbol
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
{'bark' -> 'woof'. 'growl' -> 'grr'} do: [:each |
	made compile: each key, ' ^', each value printString].
Transcript show: 'name: ', made name; cr.
Transcript show: 'methods: ', made selectors asSortedCollection asArray printString; cr.
Transcript show: 'answer: ', (made new bark = 'woof'
	ifTrue: ['yes, by a message to its superclass']
	ifFalse: ['no']); cr
