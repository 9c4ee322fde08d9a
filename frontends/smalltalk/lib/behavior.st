"Classes as objects. A class's methods are kept in the runtime's method table, which its MethodDictionary shows."

Class { #name : #Behavior, #superclass : #Object, #instVars : ['superclass', 'methodDict', 'format'], #category : 'Kernel-Classes' }

Behavior >> initialize [ self superclass: Object; setFormat: Object format ]
Behavior >> superclass: aClass methodDictionary: methods format: bits [
	self superclass: aClass; setFormat: bits; methodDictionary: methods
]
Behavior >> setFormat: bits [
	format := bits.
	self relink
]
"Brings the runtime's lookup chain and instance shape into line with the receiver's slots."
Behavior >> relink [ <primitive: 'relink'> ]
Behavior >> flushCache [ ]

Behavior >> new [ ^self basicNew initialize ]
Behavior >> new: size [ ^(self basicNew: size) initialize ]
Behavior >> basicNew [ <primitive: 'new'> ]
Behavior >> basicNew: size [
	<primitive: 'new:'>
	size = 0 ifTrue: [^self basicNew].
	self isVariable ifFalse: [^self error: self printString, ' cannot have variable sized instances'].
	^self primitiveFailed
]
Behavior >> basicNewLike: anObject [
	^self isVariable ifTrue: [self basicNew: anObject basicSize] ifFalse: [self basicNew]
]
Behavior >> adoptInstance: anObject [ <primitive: 'adoptInstance'> ]

"The format holds the slot count plus one in bits 2 to 7 and 17 to 18, and the kind of instance in bits 8 to 11."
Behavior >> format [ ^format ]
Behavior >> instSize [ ^((format bitShift: -10) bitAnd: 16rC0) + ((format bitShift: -1) bitAnd: 16r3F) - 1 ]
Behavior >> instSpec [ ^(format bitShift: -7) bitAnd: 16rF ]
Behavior >> isFixed [ ^self instSpec < 2 ]
Behavior >> isVariable [ ^self instSpec >= 2 ]
Behavior >> isWeak [ ^self instSpec = 4 ]
Behavior >> isBits [ ^self instSpec >= 6 ]
Behavior >> isBytes [ ^self instSpec >= 8 ]
Behavior >> isWords [ ^self isBytes not ]
Behavior >> isPointers [ ^self isBits not ]
Behavior >> typeOfClass [ ^#(normal normal variable variable weak weak words words bytes) at: self instSpec + 1 ]
Behavior >> kindOfSubclass [
	^#(' subclass: ' ' variableSubclass: ' ' weakSubclass: ' ' variableWordSubclass: ' ' variableByteSubclass: ')
		at: self instSpec // 2 + 1
]
Behavior >> isBehavior [ ^true ]
Behavior >> isMeta [ ^false ]
Behavior >> isObsolete [ ^false ]
Behavior >> name [ ^'a subclass of ', superclass name ]
Behavior >> environment [ ^Smalltalk ]
Behavior >> deepCopy [ ^self ]
Behavior >> printOn: aStream [ aStream nextPutAll: 'a descendent of '; print: superclass ]

Behavior >> superclass [ ^superclass ]
Behavior >> superclass: aClass [
	(aClass isNil or: [aClass isBehavior]) ifFalse: [^self error: 'superclass must be a class-describing object'].
	(aClass notNil and: [aClass includesBehavior: self]) ifTrue: [
		^self error: aClass name, ' inherits from ', self name].
	superclass := aClass.
	self relink
]
Behavior >> inheritsFrom: aClass [ ^self ~~ aClass and: [self includesBehavior: aClass] ]
Behavior >> includesBehavior: aClass [ <primitive: 'includesBehavior'> ]
Behavior >> allSuperclasses [ ^superclass ifNil: [OrderedCollection new] ifNotNil: [superclass withAllSuperclasses] ]
Behavior >> withAllSuperclasses [ ^self allSuperclasses addFirst: self; yourself ]
Behavior >> allSuperclassesDo: aBlock [ self allSuperclasses do: aBlock ]
Behavior >> withAllSuperclassesDo: aBlock [ self withAllSuperclasses do: aBlock ]
Behavior >> classDepth [ ^self withAllSuperclasses size ]
Behavior >> selectSuperclasses: aBlock [ ^(self allSuperclasses select: aBlock) asSet ]
Behavior >> selectSubclasses: aBlock [ ^(self allSubclasses select: aBlock) asSet ]
Behavior >> subclasses [ ^#() ]
Behavior >> subclassesDo: aBlock [ self subclasses do: aBlock ]
Behavior >> allSubclasses [ ^self withAllSubclasses allButFirst ]
Behavior >> withAllSubclasses [
	| found |
	found := OrderedCollection with: self.
	found do: [:each | found addAll: each subclasses].
	^found
]
Behavior >> allSubclassesDo: aBlock [ self subclassesDo: [:each | each withAllSubclassesDo: aBlock] ]
Behavior >> withAllSubclassesDo: aBlock [
	aBlock value: self.
	self allSubclassesDo: aBlock
]
Behavior >> printHierarchy [
	| ancestors |
	ancestors := self allSuperclasses reversed.
	^String streamContents: [:stream |
		ancestors withIndexDo: [:each :depth |
			stream crtab: depth - 1; nextPutAll: each name; space; print: each instVarNames].
		stream cr.
		self printSubclassesOn: stream level: ancestors size]
]
Behavior >> printSubclassesOn: aStream level: level [
	aStream crtab: level; nextPutAll: self name; space; print: self instVarNames.
	(self subclasses sorted: [:a :b | a name <= b name]) do: [:each | each printSubclassesOn: aStream level: level + 1]
]

"Like Squeak's, these also find unreachable instances that have not been collected yet."
Behavior >> allInstances [ ^Behavior instancesOfAll: {self} ]
Behavior >> allSubInstances [ ^(Behavior instancesOfAll: self withAllSubclasses asArray) asOrderedCollection ]
Behavior class >> instancesOfAll: classes [ <primitive: 'instancesOfAll'> ]
Behavior >> allInstancesDo: aBlock [ self allInstances do: aBlock ]
Behavior >> allSubInstancesDo: aBlock [ self allSubInstances do: aBlock ]
Behavior >> someInstance [ ^self allInstances at: 1 ifAbsent: [] ]
Behavior >> instanceCount [ ^self allInstances size ]

Behavior >> instVarNames [ ^#() ]
Behavior >> allInstVarNames [ ^(superclass ifNil: [#()] ifNotNil: [superclass allInstVarNames]), self instVarNames ]
Behavior >> instVarIndexFor: aString ifAbsent: aBlock [
	^self allInstVarNames indexOf: aString asString ifAbsent: aBlock
]
Behavior >> classThatDefinesInstanceVariable: aString [
	^(self instVarNames includes: aString)
		ifTrue: [self]
		ifFalse: [superclass ifNotNil: [superclass classThatDefinesInstanceVariable: aString]]
]
"For each of the receiver's slots, the index of the slot of that name in the other class, or 0."
Behavior >> instVarMappingFrom: other [
	| names |
	names := other allInstVarNames.
	^self allInstVarNames collect: [:each | names indexOf: each]
]
Behavior >> classPool [ ^Dictionary new ]
Behavior >> sharedPools [ ^#() ]
Behavior >> classVarNames [ ^self classPool keys sort ]
Behavior >> allClassVarNames [ ^(self withAllSuperclasses gather: [:each | each classVarNames]) asSet ]
Behavior >> bindingOf: name [
	self withAllSuperclassesDo: [:each | (each classPool bindingOf: name asSymbol) ifNotNil: [:binding | ^binding]].
	^Smalltalk bindingOf: name asSymbol
]

Behavior >> selectors [ <primitive: 'selectors'> ]
Behavior >> localMethodAt: selector [ <primitive: 'methodAt'> ^nil ]
Behavior >> addSelector: selector withMethod: aMethod [ <primitive: 'methodAtPut'> ]
Behavior >> addSelectorSilently: selector withMethod: aMethod [ self addSelector: selector withMethod: aMethod ]
Behavior >> removeSelector: selector [ <primitive: 'removeMethod'> ]
Behavior >> removeSelectorSilently: selector [ self removeSelector: selector ]
Behavior >> basicRemoveSelector: selector [ self removeSelector: selector ]
Behavior >> methodDict [ ^methodDict ifNil: [methodDict := MethodDictionary basicNew owner: self] ]
Behavior >> methodDictionary [ ^self methodDict ]
Behavior >> emptyMethodDictionary [ ^MethodDictionary new ]
Behavior >> methodDictionary: methods [
	| entries |
	entries := methods associations.
	self selectors do: [:each | self removeSelector: each].
	self methodDict addAll: entries.
	methodDict := methods owner: self
]
Behavior >> selectorsDo: aBlock [ self selectors do: aBlock ]
Behavior >> methodsDo: aBlock [ self methodDict valuesDo: aBlock ]
Behavior >> selectorsAndMethodsDo: aBlock [ self methodDict keysAndValuesDo: aBlock ]
Behavior >> allSelectors [ ^(self withAllSuperclasses gather: [:each | each selectors]) asSet ]
Behavior >> hasMethods [ ^self selectors notEmpty ]
Behavior >> includesSelector: selector [ <primitive: 'includesSelector'> ]
Behavior >> includesLocalSelector: selector [ ^self includesSelector: selector ]
Behavior >> selectorsWithArgs: count [ ^(self selectors select: [:each | each numArgs = count]) asOrderedCollection ]
Behavior >> canUnderstand: selector [ ^(self whichClassIncludesSelector: selector) notNil ]
Behavior >> whichClassIncludesSelector: selector [
	(self includesSelector: selector) ifTrue: [^self].
	^(superclass ifNotNil: [superclass whichClassIncludesSelector: selector]) ifNil: [
		self checkSupported: selector. nil]
]
"Stops the program if this class has such a method in Squeak."
Behavior >> checkSupported: selector [ <primitive: 'checkMethodSupported'> ]
Behavior >> lookupSelector: selector [
	^(self whichClassIncludesSelector: selector) ifNotNil: [:owner | owner >> selector]
]
Behavior >> >> selector [ ^self compiledMethodAt: selector ]
Behavior >> compiledMethodAt: selector [ ^self methodDict at: selector ]
Behavior >> compiledMethodAt: selector ifAbsent: aBlock [ ^self methodDict at: selector ifAbsent: aBlock ]
Behavior >> sourceCodeAt: selector [ ^(self >> selector) getSource ]
Behavior >> whichSelectorsAccess: aString [
	^self selectorsUsing: aString by: [:method :index | (method readsField: index) or: [method writesField: index]]
]
Behavior >> whichSelectorsStoreInto: aString [
	^self selectorsUsing: aString by: [:method :index | method writesField: index]
]
Behavior >> selectorsUsing: aString by: aBlock [
	| index |
	index := self instVarIndexFor: aString ifAbsent: [^Set new].
	^(self selectors select: [:each | aBlock value: self >> each value: index]) asSet
]
Behavior >> sourceCodeAt: selector ifAbsent: aBlock [
	^(self compiledMethodAt: selector ifAbsent: [^aBlock value]) getSource
]

Behavior >> compile: source [ ^self compile: source notifying: nil ]
Behavior >> compile: source notifying: requestor [
	| method |
	method := Compiler compile: source in: self.
	self addSelector: method selector withMethod: method.
	^method selector
]
Behavior >> compileAll [ self compileAllFrom: self ]
Behavior >> compileAllFrom: oldClass [ oldClass selectorsDo: [:each | self recompile: each from: oldClass] ]
Behavior >> recompile: selector [ self recompile: selector from: self ]
Behavior >> recompile: selector from: oldClass [
	| old |
	old := oldClass >> selector.
	self
		addSelector: selector
		withMethod: (old class == CompiledMethod ifTrue: [Compiler compile: old in: self] ifFalse: [old])
]

Class { #name : #ClassDescription, #superclass : #Behavior, #instVars : ['instanceVariables', 'organization'], #category : 'Kernel-Classes' }

ClassDescription >> instVarNames [ ^instanceVariables ifNil: [#()] ]
ClassDescription >> setInstVarNames: names [ instanceVariables := names ifEmpty: [nil] ]
ClassDescription >> instanceVariablesString [ ^self instVarNames joinSeparatedBy: ' ' ]
ClassDescription >> classVariablesString [ ^self classVarNames joinSeparatedBy: ' ' ]
ClassDescription >> sharedPoolsString [
	^(self sharedPools collect: [:each | Smalltalk keyAtIdentityValue: each]) joinSeparatedBy: ' '
]
ClassDescription >> addInstVarName: aString [ ^self reshapeWith: (self instVarNames copyWith: aString asString) ]
ClassDescription >> addInstVarNames: names [ ^self reshapeWith: self instVarNames, names ]
ClassDescription >> removeInstVarNames: names [ ^self reshapeWith: (self instVarNames difference: names) ]
ClassDescription >> removeInstVarName: aString [
	(self instVarNames includes: aString) ifFalse: [^self error: aString, ' is not one of my instance variables'].
	^self reshapeWith: (self instVarNames copyWithout: aString)
]
ClassDescription >> reshapeWith: names [
	^ClassBuilder new redefine: self superclass: superclass type: self typeOfClass slots: (names joinSeparatedBy: ' ')
]
ClassDescription >> whichClassDefinesInstVar: aString [ ^self classThatDefinesInstanceVariable: aString ]
ClassDescription >> classThatDefinesClassVariable: aString [
	^self withAllSuperclasses detect: [:each | each classPool includesKey: aString asSymbol] ifNone: []
]

ClassDescription >> theNonMetaClass [ ^self ]
ClassDescription >> theMetaClass [ ^self class ]
ClassDescription >> instanceSide [ ^self theNonMetaClass ]
ClassDescription >> classSide [ ^self theMetaClass ]
ClassDescription >> isClassSide [ ^self isMeta ]
ClassDescription >> isInstanceSide [ ^self isMeta not ]
ClassDescription >> printOn: aStream [ aStream nextPutAll: self name ]
ClassDescription >> storeOn: aStream [ self printOn: aStream ]

ClassDescription >> organization [ ^organization ifNil: [organization := ClassOrganizer new subject: self] ]
ClassDescription >> organization: anOrganizer [ organization := anOrganizer ]
ClassDescription >> comment [ ^self theNonMetaClass organization classComment ]
ClassDescription >> comment: aString [ self theNonMetaClass organization classComment: aString ]
ClassDescription >> classComment: aString [ self comment: aString ]
ClassDescription >> comment: aString stamp: stamp [ self comment: aString ]
ClassDescription >> hasComment [ ^self comment notEmpty ]
ClassDescription >> whichCategoryIncludesSelector: selector [ ^self organization categoryOfElement: selector ]
ClassDescription >> methods [ ^self methodDict values ]
ClassDescription >> allMethodsInCategory: category [ ^self organization listAtCategoryNamed: category ]
ClassDescription >> compile: source classified: category [ ^self compile: source classified: category notifying: nil ]
ClassDescription >> compile: source classified: category notifying: requestor [
	| selector |
	selector := self compile: source notifying: requestor.
	self organization classify: selector under: category.
	^selector
]
ClassDescription >> compileSilently: source [ ^self compile: source notifying: nil ]
ClassDescription >> compileSilently: source classified: category [ ^self compile: source classified: category ]
ClassDescription >> copy: selector from: aClass [ self recompile: selector from: aClass ]
ClassDescription >> copyAll: selectors from: aClass [ selectors do: [:each | self copy: each from: aClass] ]

Class { #name : #ClassOrganizer, #superclass : #Object, #instVars : ['subject', 'categories', 'classComment'], #category : 'Kernel-Classes' }

ClassOrganizer >> initialize [ categories := Dictionary new ]
ClassOrganizer >> subject: aClass [ subject := aClass ]
ClassOrganizer >> classComment [ ^classComment ifNil: [''] ]
ClassOrganizer >> classComment: aString [ classComment := aString ]
ClassOrganizer >> classify: selector under: category [
	category ifNotNil: [categories at: selector put: category asSymbol]
]
ClassOrganizer >> categoryOfElement: selector [
	^(subject includesSelector: selector) ifTrue: [categories at: selector ifAbsent: [#'as yet unclassified']]
]
ClassOrganizer >> categories [
	^subject selectors inject: #() into: [:found :each | found, ({self categoryOfElement: each} difference: found)]
]
ClassOrganizer >> listAtCategoryNamed: category [
	^(subject selectors select: [:each | (self categoryOfElement: each) = category]) sort
]

Class { #name : #Class, #superclass : #ClassDescription, #instVars : ['subclasses', 'name', 'classPool', 'sharedPools', 'environment', 'category'], #category : 'Kernel-Classes' }

Class >> name [ ^name ifNil: [super name] ]
Class >> setName: aSymbol [
	name := aSymbol.
	self relink
]
Class >> category [ ^category ]
Class >> category: aString [ category := aString asSymbol ]
Class >> copy [ ^ClassBuilder new copyOf: self ]
Class >> subclasses [ ^subclasses ifNil: [#()] ifNotNil: [subclasses copy] ]
Class >> addSubclass: aClass [ subclasses := self subclasses copyWith: aClass ]
Class >> removeSubclass: aClass [ subclasses := self subclasses reject: [:each | each == aClass] ]

Class >> subclass: newName [
	^self subclass: newName instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Unknown'
]
Class >> subclass: newName instanceVariableNames: slots classVariableNames: shared poolDictionaries: pools category: group [
	^ClassBuilder new
		name: newName superclass: self type: self typeOfClass
		slots: slots shared: shared pools: pools category: group
]
Class >> variableSubclass: newName instanceVariableNames: slots classVariableNames: shared poolDictionaries: pools category: group [
	^ClassBuilder new
		name: newName superclass: self type: #variable
		slots: slots shared: shared pools: pools category: group
]
Class >> weakSubclass: newName instanceVariableNames: slots classVariableNames: shared poolDictionaries: pools category: group [
	^ClassBuilder new
		name: newName superclass: self type: #weak
		slots: slots shared: shared pools: pools category: group
]
Class >> variableByteSubclass: newName instanceVariableNames: slots classVariableNames: shared poolDictionaries: pools category: group [
	^ClassBuilder new
		name: newName superclass: self type: #bytes
		slots: slots shared: shared pools: pools category: group
]
Class >> variableWordSubclass: newName instanceVariableNames: slots classVariableNames: shared poolDictionaries: pools category: group [
	^ClassBuilder new
		name: newName superclass: self type: #words
		slots: slots shared: shared pools: pools category: group
]
Class >> newSubclass [
	| number |
	number := 1.
	[Smalltalk includesKey: (name, number printString) asSymbol] whileTrue: [number := number + 1].
	^(self subclass: (name, number printString) asSymbol) category: 'UserObjects'
]
Class >> definition [
	^String streamContents: [:stream |
		stream print: (superclass ifNil: [ProtoObject]); nextPutAll: self kindOfSubclass; print: name.
		stream crtab; nextPutAll: 'instanceVariableNames: '; print: self instanceVariablesString.
		stream crtab; nextPutAll: 'classVariableNames: '; print: self classVariablesString.
		stream crtab; nextPutAll: 'poolDictionaries: '; print: self sharedPoolsString.
		stream crtab; nextPutAll: 'category: '; print: category asString]
]

Class >> classPool [ ^classPool ifNil: [classPool := Dictionary new] ]
Class >> sharedPools [ ^sharedPools ifNil: [#()] ]
Class >> sharedPools: pools [ sharedPools := pools ifEmpty: [nil] ]
Class >> addSharedPool: aPool [ sharedPools := self sharedPools copyWith: aPool ]
Class >> addClassVarName: aString [
	aString first isUppercase ifFalse: [
		^self error: aString, ' class variable name should be capitalized; proceed to include anyway.'].
	self classPool declare: aString asSymbol from: Undeclared
]
"Methods that still name the variable keep its binding, which becomes undeclared."
Class >> removeClassVarName: aString [
	(self classPool includesKey: aString asSymbol) ifFalse: [^self error: aString, ' is not a class variable'].
	Undeclared declare: aString asSymbol from: classPool.
	classPool removeKey: aString asSymbol ifAbsent: []
]

Class >> rename: aString [
	| binding |
	aString asSymbol = name ifTrue: [^self].
	(Smalltalk includesKey: aString asSymbol) ifTrue: [^self error: aString, ' already exists'].
	binding := Smalltalk associationAt: name.
	Smalltalk removeKey: name.
	self setName: aString asSymbol.
	Smalltalk add: (binding key: name).
	(Undeclared bindingOf: name) ifNotNil: [:waiting | waiting value: self].
	Undeclared removeKey: name ifAbsent: []
]
"The class lives on for as long as it has instances, under an obsolete name."
Class >> removeFromSystem [
	superclass ifNotNil: [superclass removeSubclass: self].
	Smalltalk removeKey: name ifAbsent: [].
	self setName: 'AnObsolete', name
]
Class >> isObsolete [ ^(Smalltalk at: self name asSymbol ifAbsent: []) ~~ self ]

Class { #name : #Metaclass, #superclass : #ClassDescription, #instVars : ['thisClass'], #category : 'Kernel-Classes' }

Metaclass >> new [
	thisClass ifNotNil: [^self error: 'A Metaclass should only have one instance!'].
	thisClass := self basicNew.
	self relink.
	^thisClass
]
Metaclass >> isMeta [ ^true ]
Metaclass >> isObsolete [ ^thisClass isObsolete ]
Metaclass >> name [ ^thisClass ifNil: ['a Metaclass'] ifNotNil: [thisClass name, ' class'] ]
Metaclass >> soleInstance [ ^thisClass ]
Metaclass >> theNonMetaClass [ ^thisClass ]
Metaclass >> theMetaClass [ ^self ]
Metaclass >> allInstances [ ^{thisClass} ]
Metaclass >> subclasses [ ^thisClass subclasses collect: [:each | each class] ]
Metaclass >> category [ ^nil ]
Metaclass >> classPool [ ^thisClass classPool ]
Metaclass >> classVarNames [ ^#() ]
Metaclass >> instanceVariableNames: aString [ ^self reshapeWith: aString substrings ]
Metaclass >> definition [
	^String streamContents: [:stream |
		stream print: self; crtab; nextPutAll: 'instanceVariableNames: '; print: self instanceVariablesString]
]
