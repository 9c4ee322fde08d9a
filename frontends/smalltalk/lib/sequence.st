"What every ordered collection can do, given at: and size."

Class { #name : #SequenceableCollection, #superclass : #Collection, #category : 'Collections-Abstract' }

SequenceableCollection class >> streamContents: aBlock [ ^self new: 32 streamContents: aBlock ]
SequenceableCollection class >> new: capacity streamContents: aBlock [
	| stream |
	stream := WriteStream on: (self ofSize: capacity).
	aBlock value: stream.
	^stream contents
]
SequenceableCollection class >> streamContents: aBlock limitedTo: limit [
	| stream |
	stream := LimitedWriteStream on: (self ofSize: (32 min: limit)).
	stream setLimit: limit limitBlock: [^stream contents].
	aBlock value: stream.
	^stream contents
]

SequenceableCollection >> isSequenceable [ ^true ]
SequenceableCollection >> first [ ^self at: 1 ]
SequenceableCollection >> second [ ^self at: 2 ]
SequenceableCollection >> third [ ^self at: 3 ]
SequenceableCollection >> fourth [ ^self at: 4 ]
SequenceableCollection >> fifth [ ^self at: 5 ]
SequenceableCollection >> sixth [ ^self at: 6 ]
SequenceableCollection >> seventh [ ^self at: 7 ]
SequenceableCollection >> eighth [ ^self at: 8 ]
SequenceableCollection >> ninth [ ^self at: 9 ]
SequenceableCollection >> last [ ^self size = 0 ifTrue: [self errorEmptyCollection] ifFalse: [self at: self size] ]
SequenceableCollection >> middle [ ^self at: self size // 2 + 1 ]
SequenceableCollection >> nextToLast [ ^self at: self size - 1 ]
SequenceableCollection >> first: count [ ^self copyFrom: 1 to: count ]
SequenceableCollection >> last: count [ ^self copyFrom: self size - count + 1 to: self size ]
SequenceableCollection >> allButFirst [ ^self allButFirst: 1 ]
SequenceableCollection >> allButFirst: count [ ^self copyFrom: count + 1 to: self size ]
SequenceableCollection >> allButLast [ ^self allButLast: 1 ]
SequenceableCollection >> allButLast: count [ ^self copyFrom: 1 to: self size - count ]
SequenceableCollection >> at: index ifAbsent: aBlock [
	^(index between: 1 and: self size) ifTrue: [self at: index] ifFalse: [aBlock value]
]
SequenceableCollection >> at: index incrementBy: amount [ ^self at: index put: (self at: index) + amount ]
SequenceableCollection >> atLast: index [ ^self at: self size + 1 - index ]
SequenceableCollection >> atLast: index put: anObject [ ^self at: self size + 1 - index put: anObject ]
SequenceableCollection >> atLast: index ifAbsent: aBlock [ ^self at: self size + 1 - index ifAbsent: aBlock ]
SequenceableCollection >> atPin: index [ ^self at: (index min: self size max: 1) ]
SequenceableCollection >> atWrap: index [ ^self at: index - 1 \\ self size + 1 ]
SequenceableCollection >> atWrap: index put: anObject [ ^self at: index - 1 \\ self size + 1 put: anObject ]
SequenceableCollection >> atAll: indices [ ^self species withAll: (indices asArray collect: [:each | self at: each]) ]
SequenceableCollection >> atAll: indices put: anObject [
	indices do: [:each | self at: each put: anObject].
	^anObject
]
SequenceableCollection >> atAll: indices putAll: values [
	indices with: values do: [:index :each | self at: index put: each].
	^values
]
SequenceableCollection >> atAllPut: anObject [ self from: 1 to: self size put: anObject ]
SequenceableCollection >> from: start to: stop put: anObject [
	start to: stop do: [:index | self at: index put: anObject].
	^anObject
]
SequenceableCollection >> after: target [ ^self after: target ifAbsent: [self errorNotFound: target] ]
SequenceableCollection >> after: target ifAbsent: aBlock [
	^self at: (self indexOf: target ifAbsent: [-1]) + 1 ifAbsent: aBlock
]
SequenceableCollection >> before: target [ ^self before: target ifAbsent: [self errorNotFound: target] ]
SequenceableCollection >> before: target ifAbsent: aBlock [ ^self at: (self indexOf: target) - 1 ifAbsent: aBlock ]
SequenceableCollection >> swap: left with: right [
	| held |
	held := self at: left.
	self at: left put: (self at: right).
	self at: right put: held
]
SequenceableCollection >> replace: aBlock [
	1 to: self size do: [:index | self at: index put: (aBlock value: (self at: index))]
]
SequenceableCollection >> replaceAll: old with: new [
	self withIndexDo: [:each :index | each = old ifTrue: [self at: index put: new]]
]
SequenceableCollection >> replaceFrom: start to: stop with: source [
	source size = (stop - start + 1) ifFalse: [^self error: 'Size of replacement doesnt match'].
	self replaceFrom: start to: stop with: source startingAt: 1
]
SequenceableCollection >> replaceFrom: start to: stop with: source startingAt: first [
	start to: stop do: [:index | self at: index put: (source at: first + index - start)]
]
SequenceableCollection >> remove: anObject ifAbsent: aBlock [ ^self shouldNotImplement ]

SequenceableCollection >> includes: anObject [ ^(self indexOf: anObject) > 0 ]
SequenceableCollection >> indexOf: anObject [ ^self indexOf: anObject startingAt: 1 ]
SequenceableCollection >> indexOf: anObject startingAt: start [
	start to: self size do: [:index | (self at: index) = anObject ifTrue: [^index]].
	^0
]
SequenceableCollection >> indexOf: anObject ifAbsent: aBlock [ ^self indexOf: anObject startingAt: 1 ifAbsent: aBlock ]
SequenceableCollection >> indexOf: anObject startingAt: start ifAbsent: aBlock [
	^self found: (self indexOf: anObject startingAt: start) ifAbsent: aBlock
]
SequenceableCollection >> identityIndexOf: anObject [ ^self findFirst: [:each | each == anObject] ]
SequenceableCollection >> identityIndexOf: anObject ifAbsent: aBlock [
	^self found: (self identityIndexOf: anObject) ifAbsent: aBlock
]
SequenceableCollection >> lastIndexOf: anObject [ ^self findLast: [:each | each = anObject] ]
SequenceableCollection >> lastIndexOf: anObject ifAbsent: aBlock [
	^self found: (self lastIndexOf: anObject) ifAbsent: aBlock
]
SequenceableCollection >> indexOfAnyOf: candidates [ ^self findFirst: [:each | candidates includes: each] ]
SequenceableCollection >> indexOfSubCollection: part [ ^self indexOfSubCollection: part startingAt: 1 ]
SequenceableCollection >> indexOfSubCollection: part startingAt: start [
	part isEmpty ifTrue: [^0].
	start to: self size - part size + 1 do: [:index | (self has: part at: index) ifTrue: [^index]].
	^0
]
SequenceableCollection >> indexOfSubCollection: part startingAt: start ifAbsent: aBlock [
	^self found: (self indexOfSubCollection: part startingAt: start) ifAbsent: aBlock
]
SequenceableCollection >> found: index ifAbsent: aBlock [ ^index = 0 ifTrue: [aBlock value] ifFalse: [index] ]
SequenceableCollection >> findFirst: aBlock [
	1 to: self size do: [:index | (aBlock value: (self at: index)) ifTrue: [^index]].
	^0
]
SequenceableCollection >> findLast: aBlock [
	self size to: 1 by: -1 do: [:index | (aBlock value: (self at: index)) ifTrue: [^index]].
	^0
]
"The block answers 0 for a match, a negative number to look earlier, and a positive one to look later."
SequenceableCollection >> findBinaryIndex: aBlock ifNone: noneBlock [
	| low high |
	low := 1.
	high := self size.
	[low <= high] whileTrue: [ | middle side |
		side := aBlock value: (self at: (middle := low + high // 2)).
		side = 0 ifTrue: [^middle].
		side > 0 ifTrue: [low := middle + 1] ifFalse: [high := middle - 1]].
	^noneBlock value
]
SequenceableCollection >> findBinaryIndex: aBlock [ ^self findBinaryIndex: aBlock ifNone: [self errorNotFound: aBlock] ]
SequenceableCollection >> findBinary: aBlock [ ^self at: (self findBinaryIndex: aBlock) ]
SequenceableCollection >> findBinary: aBlock ifNone: noneBlock [
	^self at: (self findBinaryIndex: aBlock ifNone: [^noneBlock value])
]
SequenceableCollection >> has: part at: start [
	1 to: part size do: [:index | (self at: start + index - 1) = (part at: index) ifFalse: [^false]].
	^true
]
SequenceableCollection >> beginsWith: prefix [
	^prefix size > 0 and: [prefix size <= self size and: [self has: prefix at: 1]]
]
SequenceableCollection >> endsWith: suffix [
	^(suffix size between: 1 and: self size) and: [self has: suffix at: self size - suffix size + 1]
]
SequenceableCollection >> beginsWithAnyOf: prefixes [ ^prefixes anySatisfy: [:each | self beginsWith: each] ]
SequenceableCollection >> endsWithAnyOf: suffixes [ ^suffixes anySatisfy: [:each | self endsWith: each] ]
SequenceableCollection >> = other [
	^self == other or: [self species == other species and: [self hasEqualElements: other]]
]
SequenceableCollection >> hasEqualElements: other [
	^(other isKindOf: SequenceableCollection) and: [self size = other size and: [self has: other at: 1]]
]
SequenceableCollection >> hash [ ^self inject: self species hash into: [:hash :each | (hash + each hash) hashMultiply] ]
SequenceableCollection >> isSorted [ ^self isSortedBy: [:a :b | a <= b] ]
SequenceableCollection >> isSortedBy: aBlock [
	self overlappingPairsDo: [:a :b | (aBlock value: a value: b) ifFalse: [^false]].
	^true
]

SequenceableCollection >> do: aBlock [ 1 to: self size do: [:index | aBlock value: (self at: index)] ]
SequenceableCollection >> from: start to: stop do: aBlock [
	start to: stop do: [:index | aBlock value: (self at: index)]
]
SequenceableCollection >> allButFirstDo: aBlock [ self from: 2 to: self size do: aBlock ]
SequenceableCollection >> allButLastDo: aBlock [ self from: 1 to: self size - 1 do: aBlock ]
SequenceableCollection >> reverseDo: aBlock [ self size to: 1 by: -1 do: [:index | aBlock value: (self at: index)] ]
SequenceableCollection >> withIndexDo: aBlock [
	1 to: self size do: [:index | aBlock value: (self at: index) value: index]
]
SequenceableCollection >> keysAndValuesDo: aBlock [
	1 to: self size do: [:index | aBlock value: index value: (self at: index)]
]
SequenceableCollection >> with: others do: aBlock [
	self checkSizeOf: others.
	1 to: self size do: [:index | aBlock value: (self at: index) value: (others at: index)]
]
SequenceableCollection >> reverseWith: others do: aBlock [ self reversed with: others reversed do: aBlock ]
SequenceableCollection >> checkSizeOf: others [
	others size = self size ifFalse: [self error: 'otherCollection must be the same size']
]
SequenceableCollection >> pairsDo: aBlock [
	2 to: self size by: 2 do: [:index | aBlock value: (self at: index - 1) value: (self at: index)]
]
SequenceableCollection >> pairsCollect: aBlock [
	^(2 to: self size by: 2) collect: [:index | aBlock value: (self at: index - 1) value: (self at: index)]
]
SequenceableCollection >> overlappingPairsDo: aBlock [
	2 to: self size do: [:index | aBlock value: (self at: index - 1) value: (self at: index)]
]
SequenceableCollection >> overlappingPairsCollect: aBlock [ ^self allButLast with: self allButFirst collect: aBlock ]
SequenceableCollection >> groupsOf: count atATimeDo: aBlock [ self groupsOf: count atATimeCollect: aBlock ]
"A block of one argument is given each group as an Array."
SequenceableCollection >> groupsOf: count atATimeCollect: aBlock [
	^(count to: self size by: count) collect: [:end | | group |
		group := (self copyFrom: end - count + 1 to: end) asArray.
		aBlock numArgs <= 1 ifTrue: [aBlock value: group] ifFalse: [aBlock valueWithArguments: group]]
]
SequenceableCollection >> permutationsDo: aBlock [
	(self copyFrom: 1 to: self size) permutationsStartingAt: 1 do: aBlock
]
SequenceableCollection >> permutationsStartingAt: start do: aBlock [
	start = self size ifTrue: [^aBlock value: self].
	start to: self size do: [:index |
		self swap: start with: index; permutationsStartingAt: start + 1 do: aBlock; swap: start with: index]
]
SequenceableCollection >> combinations: count atATimeDo: aBlock [
	self combinationsAt: 1 in: (Array new: count) after: 0 do: aBlock
]
SequenceableCollection >> combinationsAt: place in: chosen after: used do: aBlock [
	place > chosen size ifTrue: [^aBlock value: chosen].
	used + 1 to: self size do: [:index |
		chosen at: place put: (self at: index).
		self combinationsAt: place + 1 in: chosen after: index do: aBlock]
]
SequenceableCollection >> collect: aBlock [
	| result |
	result := self species ofSize: self size.
	1 to: self size do: [:index | result at: index put: (aBlock value: (self at: index))].
	^result
]
SequenceableCollection >> withIndexCollect: aBlock [
	| index |
	index := 0.
	^self collect: [:each | aBlock value: each value: (index := index + 1)]
]
SequenceableCollection >> collectWithIndex: aBlock [ ^self withIndexCollect: aBlock ]
SequenceableCollection >> with: others collect: aBlock [
	self checkSizeOf: others.
	^self withIndexCollect: [:each :index | aBlock value: each value: (others at: index)]
]
SequenceableCollection >> select: aBlock [
	| kept count |
	kept := self species ofSize: self size.
	count := 0.
	1 to: self size do: [:index | | each |
		(aBlock value: (each := self at: index)) ifTrue: [kept at: (count := count + 1) put: each]].
	^kept first: count
]
SequenceableCollection >> @ others [ ^self with: others collect: [:x :y | x @ y] ]

SequenceableCollection >> copyFrom: start to: stop [
	| size |
	size := stop - start + 1.
	^(self species ofSize: size) replaceFrom: 1 to: size with: self startingAt: start
]
SequenceableCollection >> copyReplaceFrom: start to: stop with: part [
	| end size |
	end := start + part size - 1.
	size := end + self size - stop.
	^(self species ofSize: size)
		replaceFrom: 1 to: start - 1 with: self startingAt: 1;
		replaceFrom: start to: end with: part startingAt: 1;
		replaceFrom: end + 1 to: size with: self startingAt: stop + 1
]
SequenceableCollection >> copyReplaceAll: old with: new [
	^self species streamContents: [:stream |
		(self splitBy: old) do: [:each | stream nextPutAll: each] separatedBy: [stream nextPutAll: new]]
]
SequenceableCollection >> splitBy: separator [
	| pieces start found |
	pieces := OrderedCollection new.
	start := 1.
	[(found := self indexOfSubCollection: separator startingAt: start) > 0] whileTrue: [
		pieces add: (self copyFrom: start to: found - 1).
		start := found + separator size].
	^pieces add: (self copyFrom: start to: self size); asArray
]
SequenceableCollection >> , others [ ^self copyReplaceFrom: self size + 1 to: self size with: others ]
SequenceableCollection >> copyWith: anObject [ ^self, {anObject} ]
SequenceableCollection >> copyWithFirst: anObject [ ^self copyReplaceFrom: 1 to: 0 with: {anObject} ]
SequenceableCollection >> copyWithoutIndex: index [ ^self copyReplaceFrom: index to: index with: #() ]
SequenceableCollection >> copyWithoutFirst [ ^self allButFirst ]
SequenceableCollection >> copyEmpty [ ^self species new: 0 ]
SequenceableCollection >> copyLast: count [ ^self last: count ]
SequenceableCollection >> copyUpTo: anObject [ ^self first: (self indexOf: anObject ifAbsent: [self size + 1]) - 1 ]
SequenceableCollection >> copyUpThrough: anObject [ ^self first: (self indexOf: anObject ifAbsent: [self size]) ]
SequenceableCollection >> upTo: anObject [ ^self copyUpTo: anObject ]
SequenceableCollection >> copyUpToLast: anObject [
	^self first: (self lastIndexOf: anObject ifAbsent: [self size + 1]) - 1
]
SequenceableCollection >> copyAfter: anObject [ ^self allButFirst: (self indexOf: anObject ifAbsent: [self size]) ]
SequenceableCollection >> copyAfterLast: anObject [
	^self allButFirst: (self lastIndexOf: anObject ifAbsent: [self size])
]
SequenceableCollection >> forceTo: size paddingWith: anObject [
	^(self first: (size min: self size)), (Array new: (size - self size max: 0) withAll: anObject)
]
SequenceableCollection >> reversed [ ^self withIndexCollect: [:each :index | self at: self size + 1 - index] ]
SequenceableCollection >> reverse [ ^self reversed ]
SequenceableCollection >> reverseInPlace [
	1 to: self size // 2 do: [:index | self swap: index with: self size + 1 - index]
]
SequenceableCollection >> shuffled [ ^self shuffledBy: Random default ]
SequenceableCollection >> shuffledBy: generator [ ^(self collect: [:each | each]) shuffleBy: generator ]
SequenceableCollection >> shuffle [ self shuffleBy: Random default ]
SequenceableCollection >> shuffleBy: generator [
	self size to: 1 by: -1 do: [:index | self swap: index with: (generator nextInt: index)]
]
SequenceableCollection >> sorted: aBlock [ ^(self collect: [:each | each]) sort: aBlock ]
SequenceableCollection >> sortBy: aBlock [ ^(self asSortedCollection: aBlock) asOrderedCollection ]
SequenceableCollection >> sort [ self sort: nil ]
SequenceableCollection >> sort: aBlock [
	| sorted |
	sorted := Array withAll: self.
	sorted copy mergeFrom: 1 to: self size into: sorted by: (aBlock ifNil: [[:a :b | a <= b]]).
	self replaceFrom: 1 to: self size with: sorted startingAt: 1
]
SequenceableCollection >> concatenation [ ^self gather: [:each | each] ]
SequenceableCollection >> flatten [
	^self gather: [:each |
		(each isCollection and: [each isString not]) ifTrue: [each asArray flatten] ifFalse: [{each}]]
]
SequenceableCollection >> flattened [ ^self flatten ]
SequenceableCollection >> withoutDuplicates [
	| seen |
	seen := Set new.
	^self reject: [:each | (seen includes: each) or: [seen add: each. false]]
]
SequenceableCollection >> polynomialEval: x [ ^self reversed inject: 0 into: [:sum :each | sum * x + each] ]
SequenceableCollection >> join [ ^self joinSeparatedBy: '' ]
SequenceableCollection >> joinSeparatedBy: separator [
	^String streamContents: [:stream | self asStringOn: stream delimiter: separator asString]
]
SequenceableCollection >> readStream [ ^ReadStream on: self ]
SequenceableCollection >> writeStream [ ^WriteStream on: self ]
SequenceableCollection >> putOn: aStream [ self do: [:each | each putOn: aStream] ]

Class { #name : #ArrayedCollection, #superclass : #SequenceableCollection, #category : 'Collections-Abstract' }

ArrayedCollection class >> new [ ^self new: 0 ]
ArrayedCollection class >> new: size withAll: anObject [ ^(self new: size) atAllPut: anObject ]
ArrayedCollection class >> withAll: aCollection [
	| source |
	source := aCollection isSequenceable ifTrue: [aCollection] ifFalse: [aCollection asArray].
	^(self new: source size) replaceFrom: 1 to: source size with: source startingAt: 1
]

ArrayedCollection >> size [ <primitive: 'size'> ^self basicSize ]
ArrayedCollection >> add: anObject [ ^self shouldNotImplement ]
ArrayedCollection >> replaceFrom: start to: stop with: source startingAt: first [
	<primitive: 'replace'>
	super replaceFrom: start to: stop with: source startingAt: first
]
ArrayedCollection >> copyFrom: start to: stop [ <primitive: 'copyFromTo'> ^super copyFrom: start to: stop ]
ArrayedCollection >> , other [ <primitive: 'concatenate'> ^super , other ]
ArrayedCollection >> defaultElement [ ^self class isBits ifTrue: [0] ]
ArrayedCollection >> storeOn: aStream [
	| set |
	set := (1 to: self size) reject: [:index | (self at: index) = self defaultElement].
	aStream nextPutAll: '((', self class name, ' new: '; print: self size; nextPut: $).
	set do: [:index |
		aStream nextPutAll: ' at: '; print: index; nextPutAll: ' put: '; store: (self at: index); nextPut: $;].
	aStream nextPutAll: (set isEmpty ifTrue: [')'] ifFalse: [' yourself)'])
]

Class { #name : #Array, #superclass : #ArrayedCollection, #type : #variable, #category : 'Collections-Arrayed' }

Array class >> new: size [ <primitive: 'new:'> ^self basicNew: size ]
Array class >> with: a [ ^(self new: 1) at: 1 put: a; yourself ]
Array class >> with: a with: b [ ^(self new: 2) at: 1 put: a; at: 2 put: b; yourself ]

Array >> atAllPut: anObject [ <primitive: 'fill'> super atAllPut: anObject ]
Array >> isArray [ ^true ]
Array >> asArray [ ^self class == Array ifTrue: [self] ifFalse: [super asArray] ]
"Moves a run of elements one place towards the end."
Array >> shiftUpFrom: start to: stop [ <primitive: 'shiftUp'> ]
Array >> isLiteral [ ^self class == Array and: [self allSatisfy: [:each | each isLiteral]] ]
Array >> printOn: aStream [
	aStream nextPut: $#.
	self printElementsOn: aStream
]
Array >> storeOn: aStream [
	self isLiteral ifFalse: [^super storeOn: aStream].
	aStream nextPutAll: '#('.
	self do: [:each | aStream store: each] separatedBy: [aStream space].
	aStream nextPut: $)
]
"A merge sort. The receiver and the target start alike, and swap roles at each level."
Array >> mergeFrom: start to: stop into: target by: aBlock [
	| middle left right |
	start >= stop ifTrue: [^self].
	middle := start + stop // 2.
	target mergeFrom: start to: middle into: self by: aBlock; mergeFrom: middle + 1 to: stop into: self by: aBlock.
	left := start.
	right := middle + 1.
	start to: stop do: [:index |
		(right > stop or: [left <= middle and: [aBlock value: (self at: left) value: (self at: right)]])
			ifTrue: [target at: index put: (self at: left). left := left + 1]
			ifFalse: [target at: index put: (self at: right). right := right + 1]]
]
Array >> elementsExchangeIdentityWith: others [ <primitive: 'exchange'> ^self errorCannotBecome: others ]
Array >> elementsForwardIdentityTo: others [ self elementsForwardIdentityTo: others copyHash: true ]
Array >> elementsForwardIdentityTo: others copyHash: copyHash [ <primitive: 'forward'> ^self errorCannotBecome: others ]
Array >> errorCannotBecome: others [
	others class == Array ifFalse: [^self error: 'arg must be array'].
	self size = others size ifFalse: [^self error: 'arrays must be same size'].
	(self, others anySatisfy: [:each | each class == SmallInteger]) ifTrue: [
		^self error: 'can''t become SmallIntegers'].
	^self primitiveFailed
]

Class { #name : #ByteArray, #superclass : #ArrayedCollection, #type : #bytes, #category : 'Collections-Arrayed' }

ByteArray >> asByteArray [ ^self ]
ByteArray >> asString [ ^self collect: [:each | each asCharacter] as: String ]
ByteArray >> isLiteral [ ^self class == ByteArray ]
ByteArray >> hex [ ^(self asArray collect: [:each | (each printPaddedWith: $0 to: 2 base: 16) asLowercase]) join ]
ByteArray >> printOn: aStream [
	self isLiteral ifFalse: [^super printOn: aStream].
	aStream nextPutAll: '#['.
	self asStringOn: aStream delimiter: ' '.
	aStream nextPut: $]
]
ByteArray >> storeOn: aStream [ self isLiteral ifTrue: [self printOn: aStream] ifFalse: [super storeOn: aStream] ]

Class { #name : #WordArray, #superclass : #ArrayedCollection, #type : #words, #category : 'Collections-Arrayed' }

Class { #name : #Interval, #superclass : #SequenceableCollection, #instVars : ['start', 'stop', 'step'], #category : 'Collections-Sequenceable' }

Interval class >> from: start to: stop [ ^self from: start to: stop by: 1 ]
Interval class >> from: start to: stop by: step [ ^self basicNew setFrom: start to: stop by: step ]

Interval >> setFrom: first to: limit by: increment [
	start := first.
	stop := limit.
	step := increment
]
Interval >> species [ ^Array ]
Interval >> isInterval [ ^true ]
Interval >> first [ ^start ]
Interval >> last [ ^start + (self size - 1 * step) ]
Interval >> start [ ^start ]
Interval >> stop [ ^stop ]
Interval >> increment [ ^step ]
Interval >> extent [ ^stop - start ]
Interval >> size [ ^stop - start // step + 1 max: 0 ]
Interval >> at: index [
	^(index between: 1 and: self size) ifTrue: [start + (index - 1 * step)] ifFalse: [self errorSubscriptBounds: index]
]
Interval >> at: index put: anObject [ ^self error: 'you can not store into an interval' ]
Interval >> add: anObject [ ^self shouldNotImplement ]
Interval >> remove: anObject [ ^self error: 'elements cannot be removed from an Interval' ]
Interval >> do: aBlock [ 0 to: self size - 1 do: [:offset | aBlock value: start + (offset * step)] ]
Interval >> inject: initial into: aBlock [
	| result |
	result := initial.
	0 to: self size - 1 do: [:offset | result := aBlock value: result value: start + (offset * step)].
	^result
]
Interval >> collect: aBlock [
	| result |
	result := Array new: self size.
	1 to: result size do: [:index | result at: index put: (aBlock value: start + (index - 1 * step))].
	^result
]
Interval >> select: aBlock [ ^self asArray select: aBlock ]
Interval >> asArray [ ^self collect: [:each | each] ]
Interval >> rangeIncludes: aNumber [ ^aNumber between: (start min: stop) and: (start max: stop) ]
Interval >> includes: anObject [
	| steps |
	anObject isNumber ifFalse: [^false].
	steps := anObject - start / step.
	^(steps - steps rounded) abs < 1.0e-10 and: [steps rounded between: 0 and: self size - 1]
]
Interval >> + other [ ^other isNumber ifTrue: [start + other to: stop + other by: step] ifFalse: [super + other] ]
Interval >> - other [ ^other isNumber ifTrue: [self + other negated] ifFalse: [super - other] ]
Interval >> printOn: aStream [
	aStream nextPut: $(; print: start; nextPutAll: ' to: '; print: stop.
	step = 1 ifFalse: [aStream nextPutAll: ' by: '; print: step].
	aStream nextPut: $)
]
Interval >> storeOn: aStream [ self printOn: aStream ]
