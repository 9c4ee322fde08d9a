"Floats in fields (particles on springs) and in locals (the Mandelbrot set)."!

Object subclass: #Particle
	instanceVariableNames: 'x y vx vy'
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Particle methodsFor: 'benchmark'!
x
	^ x!

y
	^ y!

x: newX y: newY
	x := newX.
	y := newY.
	vx := vy := 0.0!

pull: other
	| dx dy force |
	dx := other x - x.
	dy := other y - y.
	force := 0.01 / ((dx * dx) + (dy * dy) + 0.5) sqrt.
	vx := vx + (dx * force).
	vy := vy + (dy * force)!

move
	x := x + (vx * 0.01).
	y := y + (vy * 0.01)! !

Object subclass: #Mandelbrot
	instanceVariableNames: ''
	classVariableNames: ''
	poolDictionaries: ''
	category: 'Benchmarks'!

!Mandelbrot class methodsFor: 'benchmark'!
escapeTimeX: cx y: cy
	| x y nextX steps |
	x := y := 0.0.
	steps := 0.
	[steps < 50 and: [(x * x) + (y * y) < 4.0]] whileTrue: [
		nextX := (x * x) - (y * y) + cx.
		y := 2.0 * x * y + cy.
		x := nextX.
		steps := steps + 1].
	^ steps! !

| particles steps spread |
particles := (0 to: 11) collect: [:i | Particle new x: i * 1.5 y: i * i \\ 7 * 0.75].
steps := 0.
0 to: 4000 - 1 do: [:round |
	particles do: [:a | particles do: [:b | a pull: b]].
	particles do: [:a | a move].
	0 to: 19 do: [:column |
		steps := steps + (Mandelbrot escapeTimeX: column * 0.125 - 2.0 y: round \\ 100 * 0.02 - 1.0)]].
spread := particles inject: 0.0 into: [:sum :a | sum + (a x * a x) + (a y * a y)].
Transcript show: 'spread ', (spread * 1000.0) floor printString; cr.
Transcript show: 'steps ', steps printString; cr!
