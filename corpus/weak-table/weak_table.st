"One value refers to its own key. The other does not."
| table watch |
table := WeakKeyDictionary new.
watch := WeakArray new: 2.
watch at: 1 put: Object new; at: 2 put: Object new.
table at: watch first put: (Array with: watch first).
table at: watch last put: (Array with: 42).
Smalltalk garbageCollect.
Transcript show: 'the key that its value refers to: ', watch first printString; cr.
Transcript show: 'the other key: ', watch last printString; cr.
Transcript show: 'answer: ', (watch first notNil ifTrue: ['yes'] ifFalse: ['no']); cr
