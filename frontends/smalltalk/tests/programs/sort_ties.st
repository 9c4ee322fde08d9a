| people |
people := #('bo' 'al' 'cyd' 'di' 'eve' 'f' 'gus' 'hi' 'ivy' 'j').
Transcript show: (people asSortedCollection: [:a :b | a size <= b size]) asArray printString; cr.
Transcript show: (people asSortedCollection: [:a :b | a size > b size]) asArray printString; cr.
Transcript show: (people copy sort: [:a :b | a size <= b size]) printString; cr.
Transcript show: (people copy sort: [:a :b | a size < b size]) printString; cr.
Transcript show: #('b' 'A' 'a' 'B' '_' '1') asSortedCollection asArray printString; cr
