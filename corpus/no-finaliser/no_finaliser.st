"Finalisation waits for a weak slot to clear. Which values never leave one?"
| kinds weak stayed |
kinds := #('small integers' 'true and false' 'strings' 'points').
weak := WeakArray new: 4.
weak at: 1 put: 6 * 7; at: 2 put: 1 < 2; at: 3 put: 42 printString; at: 4 put: 3 @ 4.
Smalltalk garbageCollect.
stayed := OrderedCollection new.
kinds withIndexDo: [:kind :i |
	Transcript show: kind, ': ', (weak at: i) printString; cr.
	(weak at: i) notNil ifTrue: [stayed add: kind]].
Transcript show: 'answer: ', (stayed allButFirst inject: stayed first into: [:text :each | text, ', ', each]); cr
