| original shallow deep |
Object subclass: #Pair instanceVariableNames: 'left right' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Pair compile: 'left ^left'; compile: 'right ^right'; compile: 'left: l right: r left := l. right := r'.
original := Pair new left: 'shared' copy right: nil.
original left: original left right: original left.
shallow := original copy. deep := original deepCopy.
Transcript show: {shallow left == original left. deep left == original left. deep left = original left. deep left == deep right} printString; cr.
deep := original veryDeepCopy.
Transcript show: {deep left == original left. deep left == deep right} printString; cr.
Pair compile: 'postCopy left := left copy'.
Transcript show: {original copy left == original left. original shallowCopy left == original left} printString; cr.
Transcript show: {#a copy == #a. 3 copy == 3. nil copy. $a copy == $a. true deepCopy. 'a' copy = 'a'} printString; cr
