"Change a method after another class has been given the same source."
| source person before |
Object subclass: #Greeting
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Object subclass: #Person
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
source := 'greet ^''Hello'''.
{Greeting. Person} do: [:each | each compile: source].
person := Person new.
before := person greet.
Greeting compile: 'greet ^''Good morning'''.
Transcript show: 'before: ', before, ', after: ', person greet; cr.
Transcript show: 'answer: ', (person greet = before ifTrue: ['no, it was copied'] ifFalse: ['yes, at once']); cr
