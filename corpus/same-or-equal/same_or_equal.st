"Two coins of one value, before and after the class defines =."
| a b byDefault |
Object subclass: #Coin
	instanceVariableNames: 'cents' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Coin compile: 'cents ^cents'.
Coin compile: 'cents: anInteger cents := anInteger'.
a := Coin new cents: 5.
b := Coin new cents: 5.
byDefault := a = b.
Coin compile: '= other ^self class == other class and: [cents = other cents]'.
Coin compile: 'hash ^cents hash'.
Transcript show: '= by default: ', byDefault printString, ', overridden: ', (a = b) printString; cr.
Transcript show: '==: ', (a == b) printString; cr.
Transcript show: 'answer: ', (byDefault not & (a = b) ifTrue: ['by identity, unless = is overridden'] ifFalse: ['by contents']); cr
