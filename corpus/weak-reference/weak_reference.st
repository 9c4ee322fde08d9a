"Drop the last strong reference, and look before and after a collection."
| target weak early late |
target := Object new.
weak := WeakArray with: target.
Smalltalk garbageCollect.
target := nil.
early := weak first isNil.
Smalltalk garbageCollect.
late := weak first isNil.
Transcript show: 'cleared before a collection: ', early printString, ', after: ', late printString; cr.
Transcript show: 'answer: ', (early ifTrue: ['at once'] ifFalse: [late ifTrue: ['at the next collection'] ifFalse: ['never']]); cr
