| result |
TestCase subclass: #SampleTest instanceVariableNames: 'list' classVariableNames: '' poolDictionaries: '' category: 'Test'.
SampleTest compile: 'setUp list := OrderedCollection new'.
SampleTest compile: 'testPasses self assert: list isEmpty. self should: [list removeFirst] raise: Error'.
SampleTest compile: 'testFails self deny: list isEmpty'.
SampleTest compile: 'testBreaks list foo'.
result := SampleTest suite run.
Transcript show: result; cr; show: result errors; cr
