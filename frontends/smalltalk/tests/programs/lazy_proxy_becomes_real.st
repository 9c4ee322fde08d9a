| proxy holder |
ProtoObject subclass: #Lazy instanceVariableNames: 'maker' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Lazy compile: 'maker: aBlock maker := aBlock'.
Lazy compile: 'doesNotUnderstand: aMessage
	Transcript show: ''loading for '', aMessage selector; cr.
	self become: maker value.
	^aMessage sendTo: self'.
proxy := Lazy new maker: [OrderedCollection with: 1 with: 2].
holder := Array with: proxy.
Transcript show: proxy size; cr; show: holder first last; cr; show: proxy class; cr
