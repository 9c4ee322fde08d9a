| block |
block := [#sent].
Transcript show: {false ifTrue: [1]. true ifFalse: [1]. true ifTrue: []. nil ifNil: [1]. 3 ifNil: [1]. nil ifNotNil: [1]. true and: [3]. false or: [4]. [false] whileTrue: [1]} printString; cr.
Transcript show: {true ifTrue: block. nil ifNil: block. true and: block. 3 ifNil: [1] ifNotNil: [2]. [] value} printString; cr.
Transcript show: (2 caseOf: {[1] -> [#one]. [2] -> [#two]}); space; show: (9 caseOf: {[1] -> [#one]} otherwise: [#many]); cr
