"What differs between Squeak 4.3 and Squeak 6."
| attempt |
attempt := [:action | [action value. 'swapped'] on: Error do: [:e | 'refused']].
Transcript show: 'a Point: ', (attempt value: ['words' copy become: 3 @ 4]); cr.
Transcript show: 'a Float: ', (attempt value: ['words' copy become: 5 / 2.0]); cr.
Transcript show: 'a SmallInteger: ', (attempt value: ['words' copy become: 3]); cr.
Transcript show: ([Object new instVarAt: 1] on: Error do: [:e | e messageText]); cr.
