Object subclass: #Gauge instanceVariableNames: 'level limit' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Gauge compile: 'level ^level'; compile: 'reset #(1) do: [:each | level := 0]'; compile: 'limit ^limit'.
Transcript show: (Gauge whichSelectorsAccess: 'level') asSortedCollection asArray printString; cr.
Transcript show: (Gauge whichSelectorsStoreInto: 'level') asArray printString; cr.
Transcript show: {SmallInteger whichClassIncludesSelector: #+. Gauge whichClassIncludesSelector: #doesNotUnderstand:. Array whichClassIncludesSelector: #inject:into:} printString; cr
