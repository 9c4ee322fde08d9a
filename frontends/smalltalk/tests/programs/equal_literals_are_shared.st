Object subclass: #Quoter instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Quoter compile: 'word ^''abc'''; compile: 'list ^#(1 2)'.
Transcript show: {'abc' == 'abc'. #(1 2) == #(1 2). 2.5 == 2.5. 'abc' == Quoter new word. Quoter new word == Quoter new word. #('abc') first == 'abc'. ['abc'] value == 'abc'} printString; cr.
Quoter new list at: 1 put: 9.
Transcript show: Quoter new list printString; cr
