#('3 class' '3 class class' '3 class class class' '3 class class class class' '3 class class class class class'
'Object class superclass' 'ProtoObject class superclass' 'ProtoObject superclass' 'Metaclass allSuperclasses asArray'
'Object class allSuperclasses asArray' 'Metaclass class class == Metaclass' 'Object class isMeta' 'Object class soleInstance'
'Behavior instVarNames' 'Class instVarNames' 'Metaclass instVarNames' 'Class isKindOf: Object' 'Object isKindOf: Class'
'Point class name class' 'Point name class' 'Point category' 'Point instSize' 'Array isVariable' 'ByteArray isBytes'
'WeakArray isWeak' 'Object format' 'Boolean subclasses size' 'True inheritsFrom: Object' 'Point definition')
	do: [:each | Transcript show: each, ' => ', (Compiler evaluate: each) printString; cr]
