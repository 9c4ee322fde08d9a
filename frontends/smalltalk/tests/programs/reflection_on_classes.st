| class object |
Object subclass: #Shape instanceVariableNames: 'a' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Shape subclass: #Disc instanceVariableNames: 'r' classVariableNames: '' poolDictionaries: '' category: 'Test'.
Shape compile: 'area ^0'. Disc compile: 'area ^3'.
Transcript show: Shape printHierarchy; cr.
class := Disc newSubclass.
Transcript show: class; space; show: class superclass; space; show: class new area; cr.
object := Disc new.
Disc methodDict removeKey: #area.
Object flushCache.
Transcript show: object area; cr.
Disc superclass: Object.
Transcript show: (object respondsTo: #area); cr.
class := Class new.
class superclass: Shape; setFormat: Shape format.
Transcript show: class new area; space; show: class instSize; cr.
Transcript show: (Shape someInstance isNil); space; show: (Shape class canUnderstand: #new); space; show: (Smalltalk classNamed: 'Shape class'); cr.
Transcript show: (Shape >> #area) selector printString; space; show: ((Shape lookupSelector: #area) == (Shape >> #area)); cr.
Transcript show: 123456 asWords; cr
