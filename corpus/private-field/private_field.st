"Read pin from a subclass, from outside, and by reflection."
| account readers allowed |
Object subclass: #Account
	instanceVariableNames: 'pin' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Account subclass: #Savings
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Account compile: 'initialize pin := 1234'.
Savings compile: 'reveal ^pin'.
account := Savings new.
readers := {
	'subclasses' -> account reveal.
	'callers' -> ([account pin] on: MessageNotUnderstood do: [:e | nil]).
	'reflection' -> (account instVarNamed: 'pin')}.
readers do: [:each | Transcript show: each key, ': ', each value printString; cr].
allowed := (readers select: [:each | each value notNil]) collect: [:each | each key].
Transcript show: 'answer: ', (allowed allButFirst inject: allowed first into: [:text :who | text, ' and ', who]); cr
