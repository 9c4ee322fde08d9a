"Follow class until it repeats."
| rex chain text |
Object subclass: #Dog
	instanceVariableNames: '' classVariableNames: '' poolDictionaries: '' category: 'Lesson'.
rex := Dog new.
chain := OrderedCollection with: rex class.
[chain includes: chain last class] whileFalse: [chain add: chain last class].
chain do: [:each | Transcript show: 'the class of ', each name, ' is ', each class name; cr].
text := chain allButFirst inject: '' into: [:sofar :each | sofar, each name, ', '].
Transcript show: 'answer: ', text, 'then ', chain last class name, ' again'; cr
