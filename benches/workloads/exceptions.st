"Signalling through several frames, choosing a handler by class, and clean-up on the way out."!

Error subclass: #Refusal
	instanceVariableNames: 'amount'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Refusal methodsFor: 'benchmark'!
amount
	^ amount!

amount: anInteger
	amount := anInteger! !

Refusal subclass: #Overdrawn
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

Refusal subclass: #Locked
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

Object subclass: #Teller
	instanceVariableNames: 'closed'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Teller methodsFor: 'benchmark'!
initialize
	closed := 0!

closed
	^ closed!

withdraw: amount depth: depth
	depth > 0 ifTrue: [^ (self withdraw: amount depth: depth - 1) + 1].
	amount \\ 3 = 0 ifTrue: [(Overdrawn new amount: amount) signal: 'refused'].
	amount \\ 5 = 0 ifTrue: [(Locked new amount: amount) signal: 'refused'].
	^ amount!

serve: amount
	^ [[self withdraw: amount depth: 4] on: Overdrawn do: [:error | error amount * 2]]
		ensure: [closed := closed + 1]! !

| teller paid refused |
teller := Teller new.
paid := refused := 0.
1 to: 360000 do: [:i |
	[paid := paid + (teller serve: i \\ 1000) \\ 1000003]
		on: Refusal
		do: [:error | refused := refused + error amount \\ 1000003]].
Transcript show: 'paid ', paid printString; cr.
Transcript show: 'refused ', refused printString; cr.
Transcript show: 'closed ', teller closed printString; cr!
