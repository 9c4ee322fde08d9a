| bytes words |
Object variableByteSubclass: #Blob instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Object variableWordSubclass: #Words instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Array variableSubclass: #Named instanceVariableNames: 'title' classVariableNames: '' poolDictionaries: '' category: 'Test'.
bytes := Blob new: 3. words := Words new: 1.
bytes at: 2 put: 255. words at: 1 put: 4000000000.
Transcript show: {bytes at: 1. bytes at: 2. bytes size. words at: 1. (Named new: 2) size. Named instSize. Blob kindOfSubclass} printString; cr.
{[bytes at: 1 put: 256]. [bytes at: 4]. [bytes at: #x]. [Object new at: 1]. [words at: 1 put: -1]. ['abc' copy at: 1 put: 3]. [#abc at: 1 put: $x]}
	do: [:each | Transcript show: (each on: Error do: [:e | e messageText]); cr]
