| special plain class |
Object subclass: #Greeter instanceVariableNames: 'name' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Greeter compile: 'greet ^''hello'''.
special := Greeter new. plain := Greeter new.
class := Behavior new.
class superclass: Greeter; setFormat: Greeter format.
class compile: 'greet ^super greet, ''!'''.
special primitiveChangeClassTo: class new.
Transcript show: special greet; space; show: plain greet; cr; show: special; cr; show: class; cr; show: (special isKindOf: Greeter); cr
