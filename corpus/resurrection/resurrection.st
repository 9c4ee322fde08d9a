"finalize saves its receiver. Is that the object that died?"
| saved |
Object subclass: #Phoenix
	instanceVariableNames: 'state' classVariableNames: 'Saved' poolDictionaries: '' category: 'Lesson'.
Phoenix compile: 'state ^state'.
Phoenix compile: 'live state := #registered. WeakRegistry default add: self. state := #changed'.
Phoenix compile: 'finalize Saved := self'.
Phoenix class compile: 'saved ^Saved'.
Phoenix new live.
Smalltalk garbageCollect.
saved := Phoenix saved.
Transcript show: 'saved ', saved printString, ' in state ', saved state printString; cr.
Transcript show: 'answer: ', (saved state == #changed ifTrue: ['yes'] ifFalse: ['no, it runs on a copy']); cr
