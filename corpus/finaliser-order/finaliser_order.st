"Drop some objects, and see when their executors are told."
| finalised early |
Object subclass: #Resource
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
Resource class compile: 'make: number log: log self new toFinalizeSend: #add: to: log with: number'.
finalised := OrderedCollection new.
1 to: 3 do: [:number | Resource make: number log: finalised].
early := finalised size.
Smalltalk garbageCollect.
Transcript show: 'before the collection: ', early printString; cr.
Transcript show: 'after it, sorted: ', finalised asSortedCollection asArray printString; cr.
Transcript show: 'answer: ', (early > 0
	ifTrue: ['at once']
	ifFalse: [finalised isEmpty ifTrue: ['never'] ifFalse: ['after a collection']]); cr
