| a b c holder hash |
a := 'a' copy. b := Array with: 1. c := 3@4.
holder := {a. b. c}.
hash := a identityHash.
a becomeForward: b.
Transcript show: holder printString, ' ', (a == b) printString, ' ', (b identityHash = hash) printString; cr.
a := 'p' copy. b := 'q' copy. holder := {a. b}.
{a. b} elementsExchangeIdentityWith: {c. OrderedCollection new}.
Transcript show: holder first; space; show: holder last; space; show: c; cr.
{a. b} elementsForwardIdentityTo: {'x'. 'y'}.
Transcript show: holder printString; cr.
Transcript show: ([{a} elementsExchangeIdentityWith: #()] on: Error do: [:e | e messageText]); cr.
Transcript show: ([a become: 3] on: Error do: [:e | e messageText]); cr
