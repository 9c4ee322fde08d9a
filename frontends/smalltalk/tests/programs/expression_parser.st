Object subclass: #Calc instanceVariableNames: 'in' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Calc compile: 'run: s in := ReadStream on: (s reject: [:c | c isSeparator]). ^self sum'.
Calc compile: 'sum | v | v := self product. [''+-'' includes: in peek] whileTrue: [v := v perform: in next asSymbol with: self product]. ^v'.
Calc compile: 'product | v | v := self atom. [in peek = $* or: [in peek = $/]] whileTrue: [v := v perform: in next asSymbol with: self atom]. ^v'.
Calc compile: 'atom | v | (in peekFor: $() ifFalse: [^Number readFrom: in]. v := self sum. in next. ^v'.
#('1 + 2 * 3' '(1 + 2) * 3' '7 / 2 - 1' '1.5 * (2 + 2)') do: [:each | Transcript show: each, ' = ', (Calc new run: each) printString; cr]
