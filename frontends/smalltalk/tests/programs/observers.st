| model |
Object subclass: #Watcher instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Smalltalk at: #TheWatcher put: (Smalltalk at: #Watcher) new.
Watcher compile: 'update: aspect Transcript show: ''saw '', aspect printString; cr'.
model := Object new.
model addDependent: (Smalltalk at: #TheWatcher).
model changed: #colour; changed.
model removeDependent: (Smalltalk at: #TheWatcher); changed: #size.
Transcript show: model dependents size; cr
