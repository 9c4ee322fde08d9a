| old |
Object subclass: #Tool instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Transcript show: (Tool compile: 'use ^1') printString; cr.
Tool compile: 'add: a to: b ^a + b' classified: 'arithmetic'.
Transcript show: Tool selectors asSortedCollection asArray printString; cr.
Transcript show: Tool methodDict size; space; show: (Tool >> #add:to:) numArgs; space; show: (Tool whichCategoryIncludesSelector: #add:to:); cr.
Transcript show: (Tool sourceCodeAt: #add:to:) asString; cr.
old := Tool >> #use.
Tool addSelector: #oldUse withMethod: old.
Tool compile: 'use ^self oldUse + 10'.
Transcript show: Tool new use; space; show: (old valueWithReceiver: Tool new arguments: #()); cr.
Tool removeSelector: #use.
Transcript show: (Tool new respondsTo: #use); space; show: (Tool canUnderstand: #printOn:); space; show: (Tool includesSelector: #printOn:); cr.
Transcript show: (Tool whichClassIncludesSelector: #==); cr.
Transcript show: ([Tool new use] on: MessageNotUnderstood do: [:e | e messageText]); cr
