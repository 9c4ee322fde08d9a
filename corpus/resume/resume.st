"The handler supplies the value that was missing."
| steps result |
steps := OrderedCollection new.
result := [[steps add: #start. (Warning signal: 'no value') + 1] ensure: [steps add: #unwound]]
	on: Warning
	do: [:e | steps add: #handler. e resume: 41].
Transcript show: 'steps: ', steps asArray printString; cr.
Transcript show: 'result: ', result printString; cr.
Transcript show: 'a plain Error is resumable: ', Error new isResumable printString; cr.
Transcript show: 'answer: ', (result = 42 ifTrue: ['yes, resume:'] ifFalse: ['no']); cr
