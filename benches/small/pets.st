"A typical short program: a few classes, a collection and some output."
| shelter rex |
Object subclass: #Pet
	instanceVariableNames: 'name age'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'.
Pet compile: 'name: aString age: years name := aString. age := years'.
Pet compile: 'age ^ age'.
Pet compile: 'greet: person ^ name, '' greets '', person'.
Pet compile: 'printOn: stream
	stream nextPutAll: name, '' (''; print: age; nextPutAll: '') says '', self sound'.
Pet subclass: #Dog
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'.
Dog compile: 'sound ^ ''woof'''.
Dog compile: 'greet: person ^ (super greet: person), '' and wags'''.
Pet subclass: #Cat
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'.
Cat compile: 'sound ^ ''miaow'''.
Object subclass: #Shelter
	instanceVariableNames: 'pets'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'.
Shelter compile: 'pets ^ pets ifNil: [pets := OrderedCollection new]'.
Shelter compile: 'admit: pet self pets add: pet'.
Shelter compile: 'totalAge ^ self pets inject: 0 into: [:sum :pet | sum + pet age]'.

shelter := Shelter new.
rex := Dog new name: 'Rex' age: 3.
{rex. Cat new name: 'Tom' age: 7. Dog new name: 'Fido' age: 1} do: [:pet | shelter admit: pet].
(shelter pets asSortedCollection: [:a :b | a age <= b age]) do: [:pet | Transcript show: pet printString; cr].
Transcript show: (rex greet: 'Ann'); cr.
Transcript show: 'total age ', shelter totalAge printString; cr
