| orphan |
Object subclass: #Gone instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
orphan := (Smalltalk at: #Gone) new.
orphan class removeFromSystem.
Transcript show: orphan; space; show: orphan class isObsolete; space; show: (Smalltalk includesKey: #Gone); cr
