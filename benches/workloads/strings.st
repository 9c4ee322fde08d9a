"Building, joining, splitting, slicing and scanning strings, and using them as keys."!

| syllables seed counts checksum |
syllables := #('ka' 'lo' 'mi' 'ren' 'tu' 'sha' 'vel' 'o').
seed := 1.
counts := Dictionary new.
checksum := 0.
2500 timesRepeat: [| words line |
	words := (1 to: 100) collect: [:i |
		seed := seed * 75 + 74 \\ 65537.
		(syllables at: seed \\ 8 + 1), (syllables at: seed // 8 \\ 8 + 1), (seed \\ 100) printString].
	line := String streamContents: [:stream |
		words do: [:word | stream nextPutAll: word] separatedBy: [stream space]].
	(line findTokens: ' ') do: [:word | | key |
		key := (word copyFrom: 1 to: 3) asUppercase copyWith: word last.
		counts at: key put: (counts at: key ifAbsent: [0]) + 1.
		(word beginsWith: 'ka') ifTrue: [checksum := checksum + word size]].
	line do: [:character | checksum := checksum * 31 + character asInteger \\ 1000003]].
Transcript show: 'keys ', counts size printString, ' ', (counts at: 'KAL0') printString; cr.
Transcript show: 'checksum ', checksum printString; cr!
