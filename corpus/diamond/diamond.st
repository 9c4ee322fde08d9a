"Define Both under one side and then under the other."
Object subclass: #Base
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Base subclass: #LeftSide
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Base subclass: #RightSide
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
LeftSide subclass: #Both
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Transcript show: 'first under ', Both superclass name; cr.
RightSide subclass: #Both
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Transcript show: 'then under ', Both superclass name; cr.
Transcript show: 'answer: ', ((Both inheritsFrom: LeftSide) & (Both inheritsFrom: RightSide)
	ifTrue: ['both are inherited']
	ifFalse: ['no diamond: one superclass']); cr
