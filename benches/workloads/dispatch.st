"Monomorphic sends: accessors, inherited methods, super and recursion."!

Object subclass: #Counter
	instanceVariableNames: 'count'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Counter methodsFor: 'benchmark'!
initialize
	count := 0!

count
	^ count!

step
	^ 1!

add: amount
	count := count + amount \\ 1000003!

tick
	self add: self step! !

Counter subclass: #DoubleCounter
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!DoubleCounter methodsFor: 'benchmark'!
step
	^ super step + 1! !

DoubleCounter subclass: #Meter
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Meter methodsFor: 'benchmark'!
record: value
	self tick.
	self add: value \\ 7!

fib: n
	^ n < 2 ifTrue: [n] ifFalse: [(self fib: n - 1) + (self fib: n - 2)]! !

| meter total |
meter := Meter new.
total := 0.
1500 timesRepeat: [
	1 to: 1000 do: [:i | meter record: i].
	total := total + (meter fib: 15) + meter count \\ 1000003].
Transcript show: 'count ', meter count printString; cr.
Transcript show: 'total ', total printString; cr!
