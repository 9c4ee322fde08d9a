"Indexing and growing arrays, counting in a hash table, and sorting with a block."!

Object subclass: #Sieve
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Sieve class methodsFor: 'benchmark'!
primesBelow: limit
	| composite primes |
	composite := Array new: limit withAll: false.
	primes := OrderedCollection new.
	2 to: limit - 1 do: [:n |
		(composite at: n) ifFalse: [
			primes add: n.
			n * n to: limit - 1 by: n do: [:multiple | composite at: multiple put: true]]].
	^ primes! !

| seed primes checksum |
seed := 1.
primes := checksum := 0.
250 timesRepeat: [| counts |
	primes := primes + (Sieve primesBelow: 5000) size.
	counts := Dictionary new.
	5000 timesRepeat: [| key |
		seed := seed * 75 + 74 \\ 65537.
		key := seed \\ 500 * 13.
		counts at: key put: (counts at: key ifAbsent: [0]) + 1].
	(counts keys asArray sort: [:a :b | a >= b]) do: [:each | checksum := checksum * 31 + (counts at: each) \\ 1000003]].
Transcript show: 'primes ', primes printString; cr.
Transcript show: 'checksum ', checksum printString; cr!
