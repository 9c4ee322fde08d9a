"With one superclass each, unrelated classes share a method by each compiling it."
| greeting owner |
Object subclass: #Person
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Object subclass: #Robot
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Person compile: 'name ^''Ada'''.
Robot compile: 'name ^''Robbie'''.
greeting := 'greet ^''Hello, '', self name'.
{Person. Robot} do: [:each | each compile: greeting].
Transcript show: Person new greet; cr.
Transcript show: Robot new greet; cr.
owner := Person whichClassIncludesSelector: #greet.
Transcript show: 'answer: ', (owner == Person ifTrue: ['compiled into each class'] ifFalse: ['inherited']); cr
