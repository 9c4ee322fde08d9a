| big same |
big := SmallInteger maxVal + 1.
same := big.
Transcript show: {big == (SmallInteger maxVal + 1). big == same. big = (SmallInteger maxVal + 1). (big - 1) == SmallInteger maxVal. (1 << 40) == (1 << 40). (SmallInteger minVal - 1) == (SmallInteger minVal - 1)} printString; cr.
Transcript show: {(Set with: big with: big + 0) size. (IdentitySet with: big with: big + 0) size. big basicSize. big even. (3 @ big) = (3 @ (big + 0))} printString; cr.
big become: 'text' copy.
Transcript show: same; cr
