| counts |
counts := Bag new.
('the quick brown fox jumps over the lazy dog and the quick cat' subStrings: ' ') do: [:word | counts add: word].
(counts sortedCounts asArray first: 4) do: [:each | Transcript show: each value, ': ', each key printString; cr].
Transcript show: counts asSet printString; cr; show: counts size; cr
