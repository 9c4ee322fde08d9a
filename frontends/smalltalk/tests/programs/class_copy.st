| copy |
Object subclass: #Sheep instanceVariableNames: 'wool' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Sheep compile: 'speak ^''baa'''.
copy := Sheep copy.
copy compile: 'speak ^''moo'''.
Transcript show: {copy. copy == Sheep. copy new speak. Sheep new speak. copy instVarNames. copy new isKindOf: Sheep. copy class == Sheep class} printString; cr
