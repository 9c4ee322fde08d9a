| log saved |
log := [:x | Transcript show: x; cr].
log value: ([[[Error signal: 'a'] on: ZeroDivide do: [:e | #inner]] on: MessageNotUnderstood do: [:e | #middle]] on: Error do: [:e | e messageText]).
log value: ([[Warning signal] on: ZeroDivide do: [:e | #below]] on: Warning do: [:e | [1/0] on: ZeroDivide do: [:z | #own]]).
log value: ([[[Warning signal] on: ZeroDivide do: [:e | #below]] on: Warning do: [:e | 1/0]] on: ZeroDivide do: [:e | #above]).
log value: ([[Error signal: 'first'] ensure: [Error signal: 'second']] on: Error do: [:e | e messageText]).
log value: ([(1 to: 3) collect: [:i | Warning signal: i printString]] on: Warning do: [:e | e resume: e messageText]) printString.
log value: ([Error new signal] on: Error do: [:e | e messageText]).
log value: ([Error new tag: #t; signal: 'x'] on: Error do: [:e | e tag]).
log value: ([1/0] on: ArithmeticError do: [:e | {e class. e messageText. e isResumable. e signalerContext selector} printString]).
log value: ([Exception new signal] on: Error do: [:e | e messageText]).
log value: ([nil foo] on: MessageNotUnderstood do: [:e | e return: e message arguments]) printString.
[Error signal: 'kept'] on: Error do: [:e | saved := e].
log value: ([saved signal] on: Error do: [:e | e == saved])
