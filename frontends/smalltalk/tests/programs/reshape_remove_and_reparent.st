| box |
Object subclass: #Tagged instanceVariableNames: 'tag' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Object subclass: #Box instanceVariableNames: 'a b c' classVariableNames: 'Count' poolDictionaries: '' category: 'Test'.
Box compile: 'fill b := 2. c := 3. Count := 9'; compile: 'c ^c'; compile: 'count ^Count'.
box := Box new fill.
Box removeInstVarName: 'a'.
Transcript show: {box instVarAt: 1. box c. box count. Box instSize} printString; cr.
Tagged subclass: #Box instanceVariableNames: 'c b' classVariableNames: 'Count' poolDictionaries: '' category: 'Test'.
Transcript show: box longPrintString; show: {box c. box count. Box superclass. Box class superclass. Tagged subclasses} printString; cr.
Transcript show: (Object subclasses includes: Box); cr.
Tagged addInstVarName: 'more'.
Transcript show: {box c. Box allInstVarNames. box class == Box. Box superclass == Tagged. Box allInstances size} printString; cr
