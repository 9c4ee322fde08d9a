# A discrete-event simulation of a workshop whose machines queue jobs, break down and send work back.
require_relative "simulation/engine"
require_relative "simulation/chance"
require_relative "simulation/places"

DURATION = 350000

engine = Engine.new
dice = Dice.new(1)
shipped = Sink.new("shipped", engine)
scrapped = Sink.new("scrapped", engine)
saw = Station.new("saw", engine, Uniform.new(dice, 2, 12), FirstCome.new)
lathe = FragileStation.new("lathe", engine, Uniform.new(dice, 8, 22), UrgentFirst.new)
mill = FragileStation.new("mill", engine, Mixture.new(dice, 80, Fixed.new(11), Fixed.new(35)), LastCome.new)
inspection = Station.new("inspection", engine, Fixed.new(7), UrgentFirst.new)

machines = LeastLoaded.new([lathe, mill])
saw.successor = machines
lathe.successor = mill.successor = inspection
inspection.successor = Fork.new(dice, 88, shipped, Fork.new(dice, 70, machines, scrapped))

engine.schedule(0, Arrival.new(dice, Uniform.new(dice, 4, 18), saw))
[lathe, mill].each { |station| engine.schedule(500, Breakdown.new(station, Uniform.new(dice, 300, 900))) }
engine.run_until(DURATION)

puts "events #{engine.fired}"
[saw, lathe, mill, inspection, shipped, scrapped].each { |place| puts place.report }
