| set table bag item |
Object variableSubclass: #Row instanceVariableNames: 'label' classVariableNames: '' poolDictionaries: '' category: 'Test'.
item := Row new: 2.
item at: 1 put: #x; at: 2 put: item; instVarNamed: 'label' put: 'first'.
set := IdentitySet with: item.
table := Dictionary new at: Row put: #class; at: item put: #instance; yourself.
Object variableSubclass: #Row instanceVariableNames: 'extra label' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Transcript show: {set includes: item. table at: item. item size. item at: 1. (item at: 2) == item. item instVarAt: 2. item instVarAt: 3} printString; cr
