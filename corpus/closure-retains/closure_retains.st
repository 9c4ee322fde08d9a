"The block mentions nothing, not even self."
| watch kept withBlock |
Object subclass: #Maker
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Maker compile: 'blockWatchedBy: aWeakArray aWeakArray at: 1 put: self. ^[42]'.
watch := WeakArray new: 1.
kept := Maker new blockWatchedBy: watch.
Smalltalk garbageCollect.
withBlock := (watch at: 1) notNil.
Transcript show: 'the block answers ', kept value printString; cr.
Transcript show: 'its maker is alive: ', withBlock printString; cr.
Transcript show: 'answer: ', (withBlock ifTrue: ['its receiver, even unmentioned'] ifFalse: ['only what it mentions']); cr
