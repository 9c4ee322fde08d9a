| log n |
log := [:x | Transcript show: x; cr].
Object subclass: #Door instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Door compile: 'early [[^1] ensure: [Transcript show: ''inner''; cr]] ifCurtailed: [Transcript show: ''curtailed''; cr]. ^2'.
Door compile: 'overridden [^1] ensure: [^2]'.
Door compile: 'escapee ^[:x | ^x]'.
log value: Door new early.
log value: Door new overridden.
log value: ([3] ifCurtailed: [log value: 'never']).
log value: ([[1/0] ifCurtailed: [log value: 'cut']] on: ZeroDivide do: [:e | log value: 'handler'. 5]).
n := 0.
[[n := n + 1. n < 3 ifTrue: [Error signal]] ensure: [log value: n]] on: Error do: [:e | e retry].
log value: ([Door new escapee value: 3] on: BlockCannotReturn do: [:e | e class name, ' ', e result printString])
