"The object is still reachable when the script ends."
| kept |
Object subclass: #Journal
	instanceVariableNames: '' classVariableNames: 'Ran' poolDictionaries: '' category: 'Lesson'.
Journal compile: 'finalize Ran := true. Transcript show: ''answer: yes''; cr'.
Journal class compile: 'ran ^Ran == true'.
kept := Journal new.
WeakRegistry default add: kept.
Transcript show: 'the end of the script, still holding ', kept printString; cr.
Transcript show: 'answer: ', (Journal ran ifTrue: ['it ran early'] ifFalse: ['no']); cr
