| one |
Object subclass: #Counter instanceVariableNames: 'n' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Counter subclass: #SubCounter instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Counter class instanceVariableNames: 'made'.
Counter class compile: 'made ^made'; compile: 'new made := (made ifNil: [0]) + 1. ^super new'.
one := Counter new. SubCounter new. SubCounter new.
Counter class instanceVariableNames: 'first made'.
Transcript show: {Counter made. SubCounter made. one class == Counter. Counter class instVarNames} printString; cr.
Counter addInstVarName: 'm'.
Transcript show: {Counter made. SubCounter made. SubCounter class superclass. Counter class soleInstance} printString; cr.
Transcript show: Counter class definition; cr
