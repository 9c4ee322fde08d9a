| account |
Object subclass: #Account instanceVariableNames: 'balance history' classVariableNames: '' poolDictionaries: '' category: 'Bank'.
Error subclass: #Overdrawn instanceVariableNames: 'amount' classVariableNames: '' poolDictionaries: '' category: 'Bank'.
Overdrawn compile: 'amount: n amount := n'; compile: 'messageText ^''short by '', amount printString'.
Account compile: 'initialize balance := 0. history := OrderedCollection new'.
Account compile: 'deposit: n balance := balance + n. history add: #in -> n'.
Account compile: 'withdraw: n
	n > balance ifTrue: [^(Overdrawn new amount: n - balance) signal].
	balance := balance - n.
	history add: #out -> n'.
Account compile: 'printOn: s s nextPutAll: ''Account(''; print: balance; space; print: history asArray; nextPut: $)'.
account := Account new deposit: 100; withdraw: 30; yourself.
Transcript show: account; cr.
Transcript show: ([account withdraw: 500] on: Overdrawn do: [:e | e description]); cr
