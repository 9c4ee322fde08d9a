| try |
try := [:block | Transcript show: (block on: Error do: [:e | e messageText]); cr].
Object subclass: #Base instanceVariableNames: 'a' classVariableNames: 'Shared' poolDictionaries: '' category: 'Test'.
Base subclass: #Derived instanceVariableNames: 'b' classVariableNames: '' poolDictionaries: '' category: 'Test'.
try value: [Object subclass: #lower instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'].
try value: [Base subclass: #Bad instanceVariableNames: 'a' classVariableNames: '' poolDictionaries: '' category: 'Test'].
try value: [Base subclass: #Bad instanceVariableNames: 'x x' classVariableNames: '' poolDictionaries: '' category: 'Test'].
try value: [Base subclass: #Bad instanceVariableNames: 'self' classVariableNames: '' poolDictionaries: '' category: 'Test'].
try value: [Base subclass: #Bad instanceVariableNames: '' classVariableNames: 'Shared' poolDictionaries: '' category: 'Test'].
try value: [Base addInstVarName: 'b'].
try value: [Base removeInstVarName: 'zork'].
try value: [Derived subclass: #Base instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'].
try value: [Base variableByteSubclass: #Bad instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'].
try value: [Point addInstVarName: 'z'].
try value: [Base class new].
try value: [Base new: 3]
