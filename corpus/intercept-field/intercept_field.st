"Override the reader, then read the field both ways."
| account outside inside |
Object subclass: #Account
	instanceVariableNames: 'balance' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Account subclass: #WatchedAccount
	instanceVariableNames: 'seen' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Account compile: 'initialize balance := 10'.
Account compile: 'balance ^balance'.
Account compile: 'doubled ^balance * 2'.
WatchedAccount compile: 'seen ^seen ifNil: [0]'.
WatchedAccount compile: 'balance seen := self seen + 1. ^super balance'.
account := WatchedAccount new.
outside := account balance; seen.
inside := (account doubled; seen) - outside.
Transcript show: 'reads seen: ', outside printString, ' from outside, ', inside printString, ' from inside'; cr.
Transcript show: 'answer: ', (inside > 0 ifTrue: ['yes'] ifFalse: [outside > 0 ifTrue: ['only through accessors'] ifFalse: ['no']]); cr
