Smalltalk at: #Limit put: 10.
Smalltalk at: #Colours put: (Dictionary new at: #Red put: 1; yourself).
Object subclass: #User instanceVariableNames: '' classVariableNames: 'Seen' poolDictionaries: 'Colours' category: 'Test'.
User compile: 'limit ^Limit'; compile: 'red ^Red'; compile: 'see Seen := Limit'.
Transcript show: User new limit; space; show: User new red; cr.
Smalltalk at: #Limit put: 20.
User new see.
Transcript show: User new limit; space; show: User classPool printString; space; show: (Smalltalk includesKey: #Limit); cr.
Transcript show: (Smalltalk at: #Nothing ifAbsent: ['absent']); cr.
User addClassVarName: 'Extra'.
Transcript show: User classVarNames asSortedCollection asArray printString; cr.
User rename: #Member.
Transcript show: (Smalltalk at: #Member) new; space; show: (Smalltalk includesKey: #User); cr
