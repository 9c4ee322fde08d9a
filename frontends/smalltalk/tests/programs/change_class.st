| it |
Object subclass: #Egg instanceVariableNames: 'age' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Object subclass: #Hen instanceVariableNames: 'years' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Object subclass: #Coop instanceVariableNames: 'a b' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Egg compile: 'age: n age := n'. Hen compile: 'years ^years'.
it := Egg new age: 2.
it primitiveChangeClassTo: Hen basicNew.
Transcript show: it; space; show: it years; cr.
Transcript show: ([it primitiveChangeClassTo: Coop new] on: Error do: [:e | e messageText]); cr
