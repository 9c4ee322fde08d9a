"The identity hash stays with the reference, not with the contents."
| left right hash |
left := 'words' copy.
right := 3 @ 4.
hash := left identityHash.
left become: right.
Transcript show: 'left is now ', left printString; cr.
Transcript show: 'with the hash it had: ', (left identityHash = hash) printString; cr.
