"
I count.
"
Class {
	#name : #Tally,
	#superclass : #Object,
	#instVars : [
		'count'
	],
	#classVars : [
		'Start'
	],
	#classInstVars : [
		'made'
	],
	#category : #'Lesson-Core'
}

{ #category : #'class initialization' }
Tally class >> initialize [
	Start := self first
]

{ #category : #defaults }
Tally class >> first [
	^ 10
]

{ #category : #initialization }
Tally >> initialize [
	count := Start
]

{ #category : #arithmetic }
Tally >> + amount [
	"A ] in a comment, and $] in the code."
	| bracket |
	bracket := $].
	count := count + amount
]

{ #category : #printing }
Tally >> printOn: aStream [
	aStream nextPutAll: 'Tally['; print: count; nextPut: $]
]

Transcript show: Tally new + 1 + 2; cr; show: Tally category; cr; show: Tally class instVarNames; cr
