| table |
table := Dictionary new at: #a put: 1; yourself.
Transcript show: {table keys. table collect: [:each | each + 1]. (Set with: nil) includes: nil. #(3 1 2) sorted. #(1 2 3) reduce: #+} printString; cr.
Transcript show: ([table at: #b] on: KeyNotFound do: [:e | e key]); space; show: ([1 // 0] on: ZeroDivide do: [:e | e dividend]); cr.
Transcript show: {1.25s2 + 1. 1s2 / 3. 1.10s2 = 1.1s1. #[1 2]. 97 isPrime. 561 isPrime. ((2 raisedTo: 61) - 1) isPrime. 99 sqrtFloor} printString; cr.
Object subclass: #Egg instanceVariableNames: 'age' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Object subclass: #Hen instanceVariableNames: 'years' classVariableNames: '' poolDictionaries: '' category: 'Test'.
table := Egg new.
Hen adoptInstance: table.
Transcript show: table; cr
