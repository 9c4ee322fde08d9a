"The global variables, and what a program asks of the system."

Class { #name : #SystemDictionary, #superclass : #Dictionary, #category : 'System-Support' }

SystemDictionary >> at: key put: anObject [
	self declare: key from: Undeclared.
	^super at: key put: anObject
]
SystemDictionary >> at: key ifAbsent: aBlock [ ^super at: key ifAbsent: [self checkSupported: key. aBlock value] ]
SystemDictionary >> copyEmpty [ ^Dictionary new ]
SystemDictionary >> globals [ ^self ]
SystemDictionary >> classNamed: aString [
	(aString endsWith: ' class') ifTrue: [^(self classNamed: (aString allButLast: 6)) ifNotNil: [:class | class class]].
	^self at: aString asSymbol ifPresent: [:value | value isBehavior ifTrue: [value]]
]
SystemDictionary >> hasClassNamed: aString [ ^(self classNamed: aString) notNil ]
SystemDictionary >> allClasses [ ^self values select: [:each | each isBehavior] ]
SystemDictionary >> allClassesDo: aBlock [ self allClasses do: aBlock ]
SystemDictionary >> removeClassNamed: aString [ (self classNamed: aString) ifNotNil: [:class | class removeFromSystem] ]
SystemDictionary >> printElementsOn: aStream [ aStream nextPutAll: '(lots of globals)' ]

"Answers the number of bytes left."
SystemDictionary >> garbageCollect [
	| left |
	left := self primitiveGarbageCollect.
	WeakArray weakDependents do: [:each | each finalizeValues].
	^left
]
SystemDictionary >> primitiveGarbageCollect [ <primitive: 'garbageCollect'> ]
SystemDictionary >> garbageCollectMost [ ^self garbageCollect ]
SystemDictionary >> quitPrimitive [ <primitive: 'quit'> ]
SystemDictionary >> snapshot: save andQuit: quit [
	save ifTrue: [self unsupported: 'saving an image'].
	quit ifTrue: [self quitPrimitive]
]

SystemDictionary >> slotErrorsNameThePrimitive [ <primitive: 'slotErrorsNameThePrimitive'> ]
SystemDictionary >> migratesByForwarding [ <primitive: 'migratesByForwarding'> ]
SystemDictionary >> warn: aString [ <primitive: 'warn'> ]
SystemDictionary >> abandon: description [ <primitive: 'abandon'> ]
SystemDictionary >> unsupported: feature [ <primitive: 'unsupported'> ]
"Stops the program if Squeak has a global of this name."
SystemDictionary >> checkSupported: key [ <primitive: 'checkGlobalSupported'> ]

"A watch on an object. It shows the slots on standard error, and again whenever the object is reshaped."
Class { #name : #Inspector, #superclass : #Object, #instVars : ['object'], #classVars : ['Open'], #category : 'Tools-Inspector' }

Inspector class >> openOn: anObject [
	Open ifNil: [Open := OrderedCollection new].
	^(Open add: (self new object: anObject)) show
]
Inspector class >> refreshInstancesOf: classes [
	Open ifNotNil: [Open do: [:each | (classes includes: each object class) ifTrue: [each show]]]
]

Inspector >> object [ ^object ]
Inspector >> object: anObject [ object := anObject ]
Inspector >> show [
	Smalltalk warn: (String streamContents: [:stream |
		stream nextPutAll: 'inspecting '; nextPutAll: (object printStringLimitedTo: 200).
		object class allInstVarNames withIndexDo: [:each :index |
			stream cr;
				space: 2; nextPutAll: each, ': '; nextPutAll: ((object instVarAt: index) printStringLimitedTo: 200)]])
]

Class { #name : #SharedPool, #superclass : #Object, #category : 'Kernel-Pools' }

Class { #name : #Compiler, #superclass : #Object, #category : 'Compiler-Kernel' }

Compiler class >> evaluate: source [ ^self evaluate: source for: nil logged: false ]
Compiler class >> evaluate: source logged: logged [ ^self evaluate: source ]
Compiler class >> evaluate: source for: receiver logged: logged [
	| text |
	text := source isString ifTrue: [source] ifFalse: [source upToEnd].
	^(self checked: (self primitiveCompileDoIt: text in: receiver class)) valueWithReceiver: receiver arguments: #()
]
Compiler class >> compile: source in: aClass [ ^self checked: (self primitiveCompile: source in: aClass) ]
"The primitives answer a method, or the text of a syntax error."
Compiler class >> checked: result [
	^result isString ifTrue: [SyntaxErrorNotification signal: result] ifFalse: [result]
]
Compiler class >> primitiveCompile: source in: aClass [ <primitive: 'compileMethod'> ]
Compiler class >> primitiveCompileDoIt: source in: aClass [ <primitive: 'compileDoIt'> ]

Compiler >> evaluate: source [ ^self class evaluate: source ]
Compiler >> evaluate: source in: aContext to: receiver [
	aContext ifNotNil: [Smalltalk unsupported: 'evaluating in a context'].
	^self class evaluate: source for: receiver logged: false
]
