"A discrete-event simulation of a workshop whose machines queue jobs, break down and send work back."!

Object subclass: #Agenda
	instanceVariableNames: 'events'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Agenda methodsFor: 'benchmark'!
initialize
	events := OrderedCollection new!

first
	^ events first!

push: event
	| index |
	events addLast: event.
	index := events size.
	[index > 1 and: [event isBefore: (events at: index // 2)]] whileTrue: [
		events at: index put: (events at: index // 2).
		index := index // 2].
	events at: index put: event!

pop
	| earliest last |
	earliest := self first.
	last := events removeLast.
	events isEmpty ifFalse: [self sink: last].
	^ earliest!

sink: event
	| index child |
	index := 1.
	[child := index * 2.
	(child < events size and: [(events at: child + 1) isBefore: (events at: child)]) ifTrue: [child := child + 1].
	child <= events size and: [(events at: child) isBefore: event]] whileTrue: [
		events at: index put: (events at: child).
		index := child].
	events at: index put: event! !

Object subclass: #Engine
	instanceVariableNames: 'agenda now fired serial'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Engine methodsFor: 'benchmark'!
initialize
	agenda := Agenda new.
	now := fired := serial := 0!

now
	^ now!

fired
	^ fired!

after: delay schedule: event
	event time: now + delay serial: (serial := serial + 1).
	agenda push: event!

runUntil: limit
	| event |
	[agenda first time <= limit] whileTrue: [
		event := agenda pop.
		now := event time.
		fired := fired + 1.
		event fire: self]! !

Object subclass: #Job
	instanceVariableNames: 'born urgency queued visits'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Job methodsFor: 'benchmark'!
born: time urgency: level
	born := time.
	urgency := level.
	queued := visits := 0!

born
	^ born!

urgency
	^ urgency!

queued
	^ queued!

visits
	^ visits!

queueAt: time
	queued := time.
	visits := visits + 1! !

Object subclass: #ShopEvent
	instanceVariableNames: 'time serial'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!ShopEvent methodsFor: 'benchmark'!
time
	^ time!

serial
	^ serial!

time: aTime serial: aNumber
	time := aTime.
	serial := aNumber!

isBefore: other
	^ time = other time ifTrue: [serial < other serial] ifFalse: [time < other time]! !

ShopEvent subclass: #Arrival
	instanceVariableNames: 'dice gap entrance'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Arrival methodsFor: 'benchmark'!
dice: aDice gap: aDistribution entrance: aPlace
	dice := aDice.
	gap := aDistribution.
	entrance := aPlace!

fire: engine
	entrance accept: (Job new born: engine now urgency: (dice roll: 4)).
	engine after: gap sample schedule: self! !

ShopEvent subclass: #Completion
	instanceVariableNames: 'station job'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Completion methodsFor: 'benchmark'!
station: aStation job: aJob
	station := aStation.
	job := aJob!

fire: engine
	station finish: job! !

ShopEvent subclass: #Repair
	instanceVariableNames: 'station'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Repair methodsFor: 'benchmark'!
station: aStation
	station := aStation!

fire: engine
	station repair! !

ShopEvent subclass: #Breakdown
	instanceVariableNames: 'station uptime'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Breakdown methodsFor: 'benchmark'!
station: aStation uptime: aDistribution
	station := aStation.
	uptime := aDistribution!

fire: engine
	station breakDown.
	engine after: 40 schedule: (Repair new station: station).
	engine after: uptime sample schedule: self! !

Object subclass: #Dice
	instanceVariableNames: 'seed'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Dice methodsFor: 'benchmark'!
seed: anInteger
	seed := anInteger!

roll: sides
	"A linear congruential generator, so that every language rolls the same numbers."
	seed := seed * 75 + 74 \\ 65537.
	^ seed \\ sides! !

Object subclass: #Fixed
	instanceVariableNames: 'sample'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Fixed methodsFor: 'benchmark'!
sample
	^ sample!

sample: anInteger
	sample := anInteger! !

Object subclass: #Uniform
	instanceVariableNames: 'dice low high'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Uniform methodsFor: 'benchmark'!
dice: aDice from: start to: stop
	dice := aDice.
	low := start.
	high := stop!

sample
	^ low + (dice roll: high - low + 1)! !

Object subclass: #Choice
	instanceVariableNames: 'dice percent usual rare'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Choice methodsFor: 'benchmark'!
dice: aDice percent: anInteger usual: anObject rare: anotherObject
	dice := aDice.
	percent := anInteger.
	usual := anObject.
	rare := anotherObject!

choose
	^ (dice roll: 100) < percent ifTrue: [usual] ifFalse: [rare]! !

Choice subclass: #Mixture
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Mixture methodsFor: 'benchmark'!
sample
	^ self choose sample! !

Choice subclass: #Fork
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Fork methodsFor: 'benchmark'!
accept: job
	self choose accept: job! !

Object subclass: #Tally
	instanceVariableNames: 'count sum max'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Tally methodsFor: 'benchmark'!
initialize
	count := sum := max := 0!

add: value
	count := count + 1.
	sum := sum + value.
	value > max ifTrue: [max := value]!

printOn: stream
	stream
		nextPutAll: 'count '; print: count;
		nextPutAll: ' mean '; print: sum // count;
		nextPutAll: ' max '; print: max! !

Object subclass: #FirstCome
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!FirstCome methodsFor: 'benchmark'!
take: jobs
	^ jobs removeFirst! !

Object subclass: #LastCome
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!LastCome methodsFor: 'benchmark'!
take: jobs
	^ jobs removeLast! !

Object subclass: #UrgentFirst
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!UrgentFirst methodsFor: 'benchmark'!
take: jobs
	| best |
	best := 1.
	jobs withIndexDo: [:job :index | job urgency > (jobs at: best) urgency ifTrue: [best := index]].
	^ jobs removeAt: best! !

Object subclass: #Place
	instanceVariableNames: 'title engine times'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Place methodsFor: 'benchmark'!
initialize
	times := Tally new!

title: aString engine: anEngine
	title := aString.
	engine := anEngine!

report
	^ title, ' ', times printString! !

Place subclass: #Sink
	instanceVariableNames: 'visits'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Sink methodsFor: 'benchmark'!
initialize
	super initialize.
	visits := 0!

accept: job
	times add: engine now - job born.
	visits := visits + job visits!

report
	^ super report, ' visits ', visits printString! !

Place subclass: #Station
	instanceVariableNames: 'service discipline waiting busy successor'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Station methodsFor: 'benchmark'!
initialize
	super initialize.
	waiting := OrderedCollection new.
	busy := false!

service: aDistribution discipline: aDiscipline
	service := aDistribution.
	discipline := aDiscipline!

successor: aPlace
	successor := aPlace!

backlog
	^ waiting size + (self isReady ifTrue: [0] ifFalse: [1])!

isReady
	^ busy not!

accept: job
	job queueAt: engine now.
	waiting addLast: job.
	self start!

finish: job
	busy := false.
	successor accept: job.
	self start!

start
	| job |
	(self isReady and: [waiting notEmpty]) ifFalse: [^ self].
	job := discipline take: waiting.
	busy := true.
	times add: engine now - job queued.
	engine after: service sample schedule: (Completion new station: self job: job)! !

Station subclass: #FragileStation
	instanceVariableNames: 'broken failures'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!FragileStation methodsFor: 'benchmark'!
initialize
	super initialize.
	broken := false.
	failures := 0!

isReady
	^ broken not and: [super isReady]!

report
	^ super report, ' failures ', failures printString!

breakDown
	broken := true.
	failures := failures + 1!

repair
	broken := false.
	self start! !

Object subclass: #LeastLoaded
	instanceVariableNames: 'stations'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!LeastLoaded methodsFor: 'benchmark'!
stations: aCollection
	stations := aCollection!

accept: job
	(stations detectMin: [:station | station backlog]) accept: job! !

| engine dice shipped scrapped saw lathe mill inspection machines |
engine := Engine new.
dice := Dice new seed: 1.
shipped := Sink new title: 'shipped' engine: engine.
scrapped := Sink new title: 'scrapped' engine: engine.
saw := Station new title: 'saw' engine: engine.
saw service: (Uniform new dice: dice from: 2 to: 12) discipline: FirstCome new.
lathe := FragileStation new title: 'lathe' engine: engine.
lathe service: (Uniform new dice: dice from: 8 to: 22) discipline: UrgentFirst new.
mill := FragileStation new title: 'mill' engine: engine.
mill
	service: (Mixture new dice: dice percent: 80 usual: (Fixed new sample: 11) rare: (Fixed new sample: 35))
	discipline: LastCome new.
inspection := Station new title: 'inspection' engine: engine.
inspection service: (Fixed new sample: 7) discipline: UrgentFirst new.

machines := LeastLoaded new stations: {lathe. mill}.
saw successor: machines.
lathe successor: inspection.
mill successor: inspection.
inspection successor: (Fork new
	dice: dice percent: 88 usual: shipped rare: (Fork new dice: dice percent: 70 usual: machines rare: scrapped)).

engine after: 0 schedule: (Arrival new dice: dice gap: (Uniform new dice: dice from: 4 to: 18) entrance: saw).
{lathe. mill} do: [:station |
	engine after: 500 schedule: (Breakdown new station: station uptime: (Uniform new dice: dice from: 300 to: 900))].
engine runUntil: 350000.

Transcript show: 'events ', engine fired printString; cr.
{saw. lathe. mill. inspection. shipped. scrapped} do: [:place | Transcript show: place report; cr]!
