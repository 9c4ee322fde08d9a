Integer compile: 'depth ^self = 0 ifTrue: [0] ifFalse: [(self - 1) depth + 1]'.
Transcript show: 50000 depth; cr
