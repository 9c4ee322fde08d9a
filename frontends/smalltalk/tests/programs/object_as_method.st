| wrapper |
Object subclass: #Wrapper instanceVariableNames: 'method' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Object subclass: #Adder instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Wrapper compile: 'method: aMethod method := aMethod'.
Wrapper compile: 'run: selector with: arguments in: receiver
	Transcript show: selector; space; show: arguments printString; space; show: receiver; cr.
	^(method valueWithReceiver: receiver arguments: arguments) * 10'.
Adder compile: 'add: a to: b ^a + b'.
wrapper := Wrapper new method: Adder >> #add:to:.
Adder methodDict at: #add:to: put: wrapper.
Object flushCache.
Transcript show: (Adder new add: 1 to: 2); cr; show: (Adder >> #add:to:) == wrapper; cr
