"Wrap a method, remove an override, and block an inherited method."
| rex done |
Object subclass: #Animal
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Animal subclass: #Dog
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Animal compile: 'speak ^''hum'''.
Animal compile: 'fly ^''flaps'''.
rex := Dog new.
done := OrderedCollection new.
Dog compile: 'speak ^''('', super speak, '')'''.
Transcript show: 'wrapped: ', rex speak; cr.
rex speak = '(hum)' ifTrue: [done add: 'overridden'].
Dog removeSelector: #speak.
Transcript show: 'override removed: ', rex speak; cr.
rex speak = 'hum' ifTrue: [done add: 'removed'].
Dog compile: 'fly ^self shouldNotImplement'.
[rex fly] on: Error do: [:e | done add: ((rex respondsTo: #fly) ifTrue: ['blocked'] ifFalse: ['hidden'])].
Transcript show: 'answer: ', (done allButFirst inject: done first into: [:text :each | text, ', ', each]); cr
