| registry file |
Object subclass: #Handle instanceVariableNames: 'id' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Handle compile: 'id: n id := n'; compile: 'finalize Transcript show: ''closing '', id printString; cr'.
registry := WeakRegistry new.
file := Handle new id: 1.
registry add: file.
file id: 2.
Smalltalk garbageCollect.
Transcript show: 'alive: ', registry size printString; cr.
file := nil.
Smalltalk garbageCollect.
Transcript show: 'after: ', registry size printString; cr.
file := Handle new id: 3.
registry add: file; remove: file.
file := nil.
Smalltalk garbageCollect.
Transcript show: 'done'; cr
