Transcript show: 'before'; cr.
[[#(1 2) at: 3] ensure: [Transcript show: 'ensure'; cr]] on: ZeroDivide do: [:e | nil].
Transcript show: 'not reached'; cr
