| log |
log := [:x | Transcript show: x; cr].
log value: ([[1/0] on: MessageNotUnderstood do: [:e | #inner]] on: ZeroDivide, Halt do: [:e | e class]).
log value: ([[Error signal: 'a'] on: Error do: [:e | Error signal: 'b']] on: Error do: [:e | e messageText]).
log value: ([[Warning signal: 'w'] on: Warning do: [:e | e outer + 1]] on: Warning do: [:e | e resume: 10]).
log value: ([([Warning signal] on: Warning do: [:e | e pass]) + 1] on: Warning do: [:e | e resume: 10]).
log value: ([[Error signal] on: Error do: [:e | e isNested]] on: Error do: [:e | nil]).
log value: ([Error signal: 'x'] on: Error do: [:e | e retryUsing: [42]]).
log value: ([Error signal: 'x'] on: Error do: [:e | e return]).
log value: ([Error signal] on: Error do: [7]).
log value: ([[Error signal: 'x'] on: Error do: [:e | e resume: 1]] on: IllegalResumeAttempt do: [:e | e class]).
log value: ([[Error signal: 'x'] on: Error do: [:e | e resignalAs: (Warning new messageText: 'y')]] on: Warning do: [:e | e description]).
log value: (Notification signal: 'nobody listens').
log value: ([(1/0) + 1] on: ZeroDivide do: [:e | e resume: e dividend]).
log value: ([3 error: 'mine'] on: Error do: [:e | e receiver]).
log value: ([self assert: 1 > 2] on: AssertionFailure do: [:e | e messageText]).
log value: ([3 ifTrue: [1] ifFalse: [2]] on: NonBooleanReceiver do: [:e | e object]).
log value: ([nil foo: 1 bar: 'x'] on: MessageNotUnderstood do: [:e | e message printString, ' / ', e description])
