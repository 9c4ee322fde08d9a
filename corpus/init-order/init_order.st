"The subclass decides when its parent's initialize runs."
| steps |
Object subclass: #Animal
	instanceVariableNames: 'steps' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Animal subclass: #Dog
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Animal compile: 'steps ^steps ifNil: [steps := OrderedCollection new]'.
Animal compile: 'initialize self steps add: ''parent'''.
Dog compile: 'initialize
	self steps add: ''child''.
	super initialize.
	self steps add: ''child again'''.
steps := Dog new steps.
Transcript show: 'steps after basicNew: ', Dog basicNew steps size printString; cr.
Transcript show: 'answer: ', (steps allButFirst inject: steps first into: [:text :each | text, ', ', each]); cr
