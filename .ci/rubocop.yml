# For the core library in frontends/ruby/lib. What is switched off is wrong in a program, but is that library's job.
AllCops:
  NewCops: disable
  SuggestExtensions: false
  TargetRubyVersion: 3.1

Lint/FloatComparison: { Enabled: false }
Lint/InheritException: { Enabled: false }
Lint/MissingSuper: { Enabled: false }
Lint/RedundantRequireStatement: { Enabled: false }
# A setter or an initialiser that is sent by name gives its value.
Lint/ReturnInVoidContext: { Enabled: false }
Lint/Void: { Enabled: false }
Lint/UnreachableLoop: { Enabled: false }
# Parameters are kept for their arity and their keyword's name.
Lint/UnusedMethodArgument: { Enabled: false }
