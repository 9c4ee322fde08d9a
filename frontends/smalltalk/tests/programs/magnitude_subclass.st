| all |
Magnitude subclass: #Version2 instanceVariableNames: 'n' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Version2 compile: 'n ^n'; compile: 'n: x n := x'; compile: '< o ^n < o n'; compile: '= o ^n = o n'; compile: 'printOn: s s nextPut: $v; print: n'.
all := #(3 1 4 1 5 9 2 6) collect: [:i | Version2 new n: i].
Transcript show: all asSortedCollection asArray printString; cr; show: all max; space; show: (all first between: all second and: all third); cr
