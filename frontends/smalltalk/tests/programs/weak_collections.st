| kept array keys values set |
kept := 'kept' copy.
array := WeakArray new: 3.
array at: 1 put: kept; at: 2 put: 'lost' copy; at: 3 put: 7.
keys := WeakKeyDictionary new. keys at: kept put: 1; at: Object new put: 2.
values := WeakValueDictionary new. values at: 1 put: kept; at: 2 put: Object new.
set := WeakSet new. set add: kept; add: Object new.
Smalltalk garbageCollect.
Transcript show: array asArray printString; cr.
keys finalizeValues.
Transcript show: {keys size. keys at: kept. values at: 1. values at: 2. set slowSize. set includes: kept} printString; cr
