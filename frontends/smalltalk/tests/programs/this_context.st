Object subclass: #Caller instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Caller subclass: #Heir instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Caller compile: 'outer ^self inner'.
Caller compile: 'inner ^{thisContext selector. thisContext sender selector. thisContext receiver == self. thisContext printString. thisContext sender printString}'.
Caller compile: 'abstract self subclassResponsibility'.
Transcript show: Caller new outer printString; cr; show: Heir new outer printString; cr.
Transcript show: ([Heir new abstract] on: Error do: [:e | e messageText]); cr
