| watch block |
Object subclass: #Maker instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Maker compile: 'keeping: watch | big | big := Object new. watch at: 1 put: big. ^[42]'.
Maker compile: 'dropping: watch | big block | big := Object new. watch at: 1 put: big. block := [42]. big := nil. ^block'.
watch := WeakArray new: 1.
block := Maker new keeping: watch.
Smalltalk garbageCollect.
Transcript show: watch first; cr.
block := Maker new dropping: watch.
Smalltalk garbageCollect.
Transcript show: watch first; cr
