Integer compile: 'double ^self * 2'.
String compile: 'shout ^self asUppercase, ''!'''.
UndefinedObject compile: 'orZero ^0'.
Object compile: 'orZero ^self'.
Collection compile: 'product ^self inject: 1 into: [:a :b | a * b]'.
Transcript show: {21 double. 'hi' shout. #hi shout. nil orZero. 5 orZero. (1 to: 5) product} printString; cr.
Transcript show: (2 raisedTo: 70) double; cr
