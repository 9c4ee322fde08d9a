| square shelf |
Object subclass: #Shape instanceVariableNames: 'side' classVariableNames: '' poolDictionaries: '' category: 'Puzzle'.
Shape subclass: #Square instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Puzzle'.
Shape compile: 'describe ^''a shape'''.
Shape compile: 'doesNotUnderstand: aMessage ^0'.
Square compile: 'describe ^super describe, '' with corners'''.
Square compile: 'area ^sied'.
square := Square new.
shelf := OrderedCollection new add: (Shape new); yourself.
square describe. square perimeter. square area.
Shape addInstVarName: 'colour'.
