"Defining is done by messages, and a call leaves a context that can be read."
| events |
Object subclass: #Bell
	instanceVariableNames: '' classVariableNames: 'Events' poolDictionaries: '' category: 'Lesson'.
Bell class compile: 'events ^Events ifNil: [Events := OrderedCollection new]'.
Bell class compile: 'compile: source self events add: ''a send of compile:''. ^super compile: source'.
Bell compile: 'ring
	self class events add: ''a context for '', thisContext selector.
	^''ding'''.
Transcript show: 'the bell says ', Bell new ring; cr.
events := Bell events.
Transcript show: 'answer: ', (events allButFirst inject: events first into: [:text :each | text, ', ', each]); cr
