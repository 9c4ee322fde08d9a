| set |
Object subclass: #Money instanceVariableNames: 'cents' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Money compile: 'cents ^cents'; compile: 'cents: n cents := n'; compile: 'printOn: s s print: cents; nextPut: $c'.
set := Set new add: (Money new cents: 1); add: (Money new cents: 1); yourself.
Transcript show: set size; cr.
Money compile: '= other ^(other isKindOf: Money) and: [cents = other cents]'; compile: 'hash ^cents hash'.
set := ((1 to: 20) collect: [:i | Money new cents: i \\ 7]) asSet.
set remove: (Money new cents: 3).
Transcript show: set; cr; show: (Money new cents: 2) ~= (Money new cents: 2); cr
