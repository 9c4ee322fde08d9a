"Points and rectangles."

Class { #name : #Point, #superclass : #Object, #instVars : ['x', 'y'], #category : 'Graphics-Primitives' }

Point class >> x: x y: y [ ^self basicNew setX: x setY: y ]
Point class >> r: radius degrees: angle [ ^angle degreeCos @ angle degreeSin * radius ]

Point >> setX: newX setY: newY [
	x := newX.
	y := newY
]
Point >> x [ ^x ]
Point >> y [ ^y ]
Point >> + other [
	^other isPoint ifTrue: [x + other x @ (y + other y)] ifFalse: [other adaptToPoint: self andSend: #+]
]
Point >> - other [
	^other isPoint ifTrue: [x - other x @ (y - other y)] ifFalse: [other adaptToPoint: self andSend: #-]
]
Point >> * other [
	^other isPoint ifTrue: [x * other x @ (y * other y)] ifFalse: [other adaptToPoint: self andSend: #*]
]
Point >> / other [
	^other isPoint ifTrue: [x / other x @ (y / other y)] ifFalse: [other adaptToPoint: self andSend: #/]
]
Point >> // other [
	^other isPoint ifTrue: [x // other x @ (y // other y)] ifFalse: [other adaptToPoint: self andSend: #//]
]
Point >> \\ other [
	^other isPoint ifTrue: [x \\ other x @ (y \\ other y)] ifFalse: [other adaptToPoint: self andSend: #\\]
]
Point >> < other [ ^x < other x and: [y < other y] ]
Point >> > other [ ^x > other x and: [y > other y] ]
Point >> <= other [ ^x <= other x and: [y <= other y] ]
Point >> >= other [ ^x >= other x and: [y >= other y] ]
Point >> = other [ ^self species = other species and: [x = other x and: [y = other y]] ]
Point >> hash [ ^(x hash hashMultiply + y hash) hashMultiply ]
Point >> closeTo: other [ ^(x closeTo: other x) and: [y closeTo: other y] ]
Point >> max: other [ ^(x max: other x) @ (y max: other y) ]
Point >> min: other [ ^(x min: other x) @ (y min: other y) ]
Point >> min: high max: low [ ^(self min: high) max: low ]
Point >> abs [ ^x abs @ y abs ]
Point >> negated [ ^x negated @ y negated ]
Point >> rounded [ ^x rounded @ y rounded ]
Point >> truncated [ ^x truncated @ y truncated ]
Point >> floor [ ^x floor @ y floor ]
Point >> ceiling [ ^x ceiling @ y ceiling ]
Point >> roundTo: grid [ ^(x roundTo: grid asPoint x) @ (y roundTo: grid asPoint y) ]
Point >> sign [ ^x sign @ y sign ]
Point >> transposed [ ^y @ x ]
Point >> dotProduct: other [ ^x * other x + (y * other y) ]
Point >> crossProduct: other [ ^x * other y - (y * other x) ]
Point >> r [ ^(self dotProduct: self) sqrt ]
Point >> dist: other [ ^(other - self) r ]
Point >> normalized [ ^self / self r ]
Point >> translateBy: delta [ ^self + delta ]
Point >> scaleBy: factor [ ^self * factor ]
Point >> fourNeighbors [ ^{self + (1 @ 0). self + (0 @ 1). self + (-1 @ 0). self + (0 @ -1)} ]
Point >> eightNeighbors [
	^{1 @ 0. 1 @ 1. 0 @ 1. -1 @ 1. -1 @ 0. -1 @ -1. 0 @ -1. 1 @ -1} collect: [:each | self + each]
]
Point >> isPoint [ ^true ]
Point >> isZero [ ^x isZero and: [y isZero] ]
Point >> asPoint [ ^self ]
Point >> asFloatPoint [ ^x asFloat @ y asFloat ]
Point >> asIntegerPoint [ ^x asInteger @ y asInteger ]
Point >> corner: corner [ ^Rectangle origin: self corner: corner ]
Point >> extent: extent [ ^Rectangle origin: self extent: extent ]
Point >> adaptToNumber: receiver andSend: selector [ ^receiver @ receiver perform: selector with: self ]
Point >> adaptToCollection: receiver andSend: selector [
	^receiver collect: [:each | each perform: selector with: self]
]
Point >> printOn: aStream [ aStream print: x; nextPut: $@; print: y ]
Point >> storeOn: aStream [ aStream nextPut: $(; print: self; nextPut: $) ]

Class { #name : #Rectangle, #superclass : #Object, #instVars : ['origin', 'corner'], #category : 'Graphics-Primitives' }

Rectangle class >> origin: origin corner: corner [ ^self basicNew setOrigin: origin corner: corner ]
Rectangle class >> origin: origin extent: extent [ ^self origin: origin corner: origin + extent ]

Rectangle >> setOrigin: topLeft corner: bottomRight [
	origin := topLeft.
	corner := bottomRight
]
Rectangle >> origin [ ^origin ]
Rectangle >> corner [ ^corner ]
Rectangle >> extent [ ^corner - origin ]
Rectangle >> width [ ^corner x - origin x ]
Rectangle >> height [ ^corner y - origin y ]
Rectangle >> area [ ^(self width max: 0) * (self height max: 0) ]
Rectangle >> left [ ^origin x ]
Rectangle >> top [ ^origin y ]
Rectangle >> right [ ^corner x ]
Rectangle >> bottom [ ^corner y ]
Rectangle >> topLeft [ ^origin ]
Rectangle >> topRight [ ^corner x @ origin y ]
Rectangle >> bottomLeft [ ^origin x @ corner y ]
Rectangle >> bottomRight [ ^corner ]
Rectangle >> center [ ^origin + corner // 2 ]
Rectangle >> containsPoint: aPoint [ ^origin <= aPoint and: [aPoint < corner] ]
Rectangle >> containsRect: other [ ^other origin >= origin and: [other corner <= corner] ]
Rectangle >> intersects: other [ ^(origin max: other origin) < (corner min: other corner) ]
Rectangle >> intersect: other [ ^(origin max: other origin) corner: (corner min: other corner) ]
Rectangle >> merge: other [ ^(origin min: other origin) corner: (corner max: other corner) ]
Rectangle >> translateBy: delta [ ^origin + delta corner: corner + delta ]
Rectangle >> isRectangle [ ^true ]
Rectangle >> = other [ ^self species = other species and: [origin = other origin and: [corner = other corner]] ]
Rectangle >> hash [ ^origin hash bitXor: corner hash ]
Rectangle >> printOn: aStream [ aStream print: origin; nextPutAll: ' corner: '; print: corner ]
