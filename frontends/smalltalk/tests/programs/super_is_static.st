Object subclass: #A instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
A subclass: #B instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
B subclass: #C instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Test'.
A compile: 'who ^''A'''; compile: 'ask ^self who'; compile: '+ n ^n'.
B compile: 'who ^''B'''; compile: 'up ^super who'; compile: 'inBlock ^[super who] value'; compile: '+ n ^super + n + 1'.
B compile: 'lost ^super nowhere'.
C compile: 'who ^''C'''.
Transcript show: {C new ask. C new up. C new inBlock. C new + 1} printString; cr.
Transcript show: (C new perform: #who withArguments: #() inSuperclass: A); cr.
Transcript show: ([C new lost] on: MessageNotUnderstood do: [:e | e messageText]); cr
