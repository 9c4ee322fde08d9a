"A lexer, a parser and a tree-walking evaluator for a small language with closures."!

Object subclass: #ToyToken
	instanceVariableNames: 'kind text'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyToken methodsFor: 'benchmark'!
kind: aSymbol text: aString
	kind := aSymbol.
	text := aString!

kind
	^ kind!

text
	^ text! !

Object subclass: #ToyLexer
	instanceVariableNames: 'source position'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyLexer methodsFor: 'benchmark'!
source: aString
	source := aString.
	position := 1!

takeWhile: test
	| start |
	start := position.
	[position <= source size and: [test value: (source at: position)]] whileTrue: [position := position + 1].
	^ source copyFrom: start to: position - 1!

nextToken
	| char |
	self takeWhile: [:each | each isSeparator].
	position > source size ifTrue: [^ ToyToken new kind: #end text: ''].
	char := source at: position.
	char isDigit ifTrue: [^ ToyToken new kind: #number text: (self takeWhile: [:each | each isDigit])].
	char isLetter ifTrue: [^ ToyToken new kind: #word text: (self takeWhile: [:each | each isLetter])].
	position := position + 1.
	^ ToyToken new kind: #mark text: char asString! !

Object subclass: #ToyScope
	instanceVariableNames: 'parent values'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyScope methodsFor: 'benchmark'!
initialize
	values := Dictionary new!

parent: aScope
	parent := aScope!

define: key as: value
	^ values at: key put: value!

lookup: key
	^ values at: key ifAbsent: [parent lookup: key]!

assign: key to: value
	^ (values includesKey: key) ifTrue: [self define: key as: value] ifFalse: [parent assign: key to: value]! !

Object subclass: #ToyClosure
	instanceVariableNames: 'parameters body outer'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyClosure methodsFor: 'benchmark'!
parameters: names body: aNode scope: aScope
	parameters := names.
	body := aNode.
	outer := aScope!

apply: values
	| scope |
	scope := ToyScope new parent: outer.
	parameters withIndexDo: [:each :index | scope define: each as: (values at: index)].
	^ body evaluate: scope! !

Object subclass: #ToyNode
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyNode methodsFor: 'benchmark'!
children
	^ #()!

size
	^ self children inject: 1 into: [:sum :child | sum + child size]!

holds: scope
	^ (self evaluate: scope) ~= 0! !

ToyNode subclass: #ToyLiteral
	instanceVariableNames: 'value'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyLiteral methodsFor: 'benchmark'!
value: anInteger
	value := anInteger!

evaluate: scope
	^ value! !

ToyNode subclass: #ToyVariable
	instanceVariableNames: 'key'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyVariable methodsFor: 'benchmark'!
key: aString
	key := aString!

evaluate: scope
	^ scope lookup: key! !

ToyNode subclass: #ToyDefinition
	instanceVariableNames: 'key value'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyDefinition methodsFor: 'benchmark'!
key: aString value: aNode
	key := aString.
	value := aNode!

children
	^ {value}!

evaluate: scope
	^ scope define: key as: (value evaluate: scope)! !

ToyDefinition subclass: #ToyAssignment
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyAssignment methodsFor: 'benchmark'!
evaluate: scope
	^ scope assign: key to: (value evaluate: scope)! !

ToyNode subclass: #ToyBinary
	instanceVariableNames: 'left right'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyBinary methodsFor: 'benchmark'!
left: aNode right: anotherNode
	left := aNode.
	right := anotherNode!

children
	^ {left. right}!

evaluate: scope
	^ self combine: (left evaluate: scope) with: (right evaluate: scope)! !

ToyBinary subclass: #ToyAdd
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyAdd methodsFor: 'benchmark'!
combine: a with: b
	^ a + b! !

ToyBinary subclass: #ToySubtract
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToySubtract methodsFor: 'benchmark'!
combine: a with: b
	^ a - b! !

ToyBinary subclass: #ToyMultiply
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyMultiply methodsFor: 'benchmark'!
combine: a with: b
	^ a * b! !

ToyBinary subclass: #ToyDivide
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyDivide methodsFor: 'benchmark'!
combine: a with: b
	^ a // b! !

ToyBinary subclass: #ToyRemainder
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyRemainder methodsFor: 'benchmark'!
combine: a with: b
	^ a \\ b! !

ToyBinary subclass: #ToyLess
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyLess methodsFor: 'benchmark'!
combine: a with: b
	^ a < b ifTrue: [1] ifFalse: [0]! !

ToyBinary subclass: #ToyEqual
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyEqual methodsFor: 'benchmark'!
combine: a with: b
	^ a = b ifTrue: [1] ifFalse: [0]! !

ToyNode subclass: #ToySequence
	instanceVariableNames: 'children'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToySequence methodsFor: 'benchmark'!
children: nodes
	children := nodes!

children
	^ children!

evaluate: scope
	| result |
	children do: [:step | result := step evaluate: scope].
	^ result! !

ToyNode subclass: #ToyConditional
	instanceVariableNames: 'test consequent alternative'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyConditional methodsFor: 'benchmark'!
test: aNode then: trueNode else: falseNode
	test := aNode.
	consequent := trueNode.
	alternative := falseNode!

children
	^ {test. consequent. alternative}!

evaluate: scope
	^ ((test holds: scope) ifTrue: [consequent] ifFalse: [alternative]) evaluate: scope! !

ToyNode subclass: #ToyLoop
	instanceVariableNames: 'test body'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyLoop methodsFor: 'benchmark'!
test: aNode body: anotherNode
	test := aNode.
	body := anotherNode!

children
	^ {test. body}!

evaluate: scope
	[test holds: scope] whileTrue: [body evaluate: scope].
	^ 0! !

ToyNode subclass: #ToyLambda
	instanceVariableNames: 'parameters body'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyLambda methodsFor: 'benchmark'!
parameters: names body: aNode
	parameters := names.
	body := aNode!

children
	^ {body}!

evaluate: scope
	^ ToyClosure new parameters: parameters body: body scope: scope! !

ToyNode subclass: #ToyCall
	instanceVariableNames: 'callee operands'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyCall methodsFor: 'benchmark'!
callee: aNode operands: nodes
	callee := aNode.
	operands := nodes!

children
	^ {callee}, operands!

evaluate: scope
	^ (callee evaluate: scope) apply: (operands collect: [:operand | operand evaluate: scope])! !

Object subclass: #ToyParser
	instanceVariableNames: 'lexer token levels'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ToyParser methodsFor: 'benchmark'!
initialize
	"The operators, loosest first."
	levels := {
		Dictionary new at: '<' put: ToyLess; at: '=' put: ToyEqual; yourself.
		Dictionary new at: '+' put: ToyAdd; at: '-' put: ToySubtract; yourself.
		Dictionary new at: '*' put: ToyMultiply; at: '/' put: ToyDivide; at: '%' put: ToyRemainder; yourself}!

lexer: aLexer
	lexer := aLexer.
	token := lexer nextToken!

advance
	| text |
	text := token text.
	token := lexer nextToken.
	^ text!

accept: text
	token text = text ifFalse: [^ false].
	self advance.
	^ true!

expect: text
	(self accept: text) ifFalse: [self error: 'expected ', text]!

sequence
	| steps |
	steps := OrderedCollection with: self statement.
	[self accept: ';'] whileTrue: [steps add: self statement].
	^ ToySequence new children: steps asArray!

statement
	(self accept: 'let') ifTrue: [^ ToyDefinition new key: self advance value: self expression].
	(self accept: 'set') ifTrue: [^ ToyAssignment new key: self advance value: self expression].
	(self accept: 'while') ifTrue: [^ ToyLoop new test: self expression body: self block].
	^ self expression!

block
	| body |
	self expect: '{'.
	body := self sequence.
	self expect: '}'.
	^ body!

expression
	^ self expression: 1!

expression: level
	| left |
	level > levels size ifTrue: [^ self call].
	left := self expression: level + 1.
	[(levels at: level) includesKey: token text] whileTrue: [
		left := ((levels at: level) at: self advance) new left: left right: (self expression: level + 1)].
	^ left!

call
	| node |
	node := self primary.
	[self accept: '('] whileTrue: [node := ToyCall new callee: node operands: (self listOf: [self expression])].
	^ node!

listOf: item
	| items |
	items := OrderedCollection new.
	[self accept: ')'] whileFalse: [
		items add: item value.
		self accept: ','].
	^ items asArray!

primary
	| inner |
	token kind = #number ifTrue: [^ ToyLiteral new value: self advance asNumber].
	(self accept: 'if') ifTrue: [^ ToyConditional new test: self expression then: self block else: self block].
	(self accept: '(') ifTrue: [
		inner := self expression.
		self expect: ')'.
		^ inner].
	(self accept: 'fn') ifFalse: [^ ToyVariable new key: self advance].
	self expect: '('.
	^ ToyLambda new parameters: (self listOf: [self advance]) body: self block! !

| source nodes checksum |
source := '
  let fib fn(n) { if n < 2 { n } { fib(n - 1) + fib(n - 2) } };
  let gcd fn(a, b) { if b = 0 { a } { gcd(b, a % b) } };
  let collatz fn(n) {
    let steps 0;
    while 1 < n { set n if n % 2 = 0 { n / 2 } { 3 * n + 1 }; set steps steps + 1 };
    steps
  };
  let counter fn(count) { fn(step) { set count count + step } };
  let total counter(0);
  let i 1;
  while i < 20 { total(collatz(i + round % 50) * (1 + gcd(i * 12, round))); set i i + 1 };
  total(fib(12))
'.
nodes := checksum := 0.
1 to: 100 do: [:round | | program globals |
	program := (ToyParser new lexer: (ToyLexer new source: source)) sequence.
	globals := ToyScope new.
	globals define: 'round' as: round.
	nodes := nodes + program size.
	checksum := checksum * 31 + (program evaluate: globals) \\ 1000003].
Transcript show: 'nodes ', nodes printString; cr.
Transcript show: 'checksum ', checksum printString; cr!
