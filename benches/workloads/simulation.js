// A discrete-event simulation of a workshop whose machines queue jobs, break down and send work back.
const { Engine, Arrival, Breakdown } = require('./simulation/engine');
const { Dice, Fixed, Uniform, Mixture, Fork } = require('./simulation/chance');
const { FirstCome, LastCome, UrgentFirst, Sink, Station, FragileStation, LeastLoaded } = require('./simulation/places');

const DURATION = 350000;

const engine = new Engine();
const dice = new Dice(1);
const shipped = new Sink('shipped', engine);
const scrapped = new Sink('scrapped', engine);
const saw = new Station('saw', engine, new Uniform(dice, 2, 12), new FirstCome());
const lathe = new FragileStation('lathe', engine, new Uniform(dice, 8, 22), new UrgentFirst());
const mill = new FragileStation('mill', engine, new Mixture(dice, 80, new Fixed(11), new Fixed(35)), new LastCome());
const inspection = new Station('inspection', engine, new Fixed(7), new UrgentFirst());

const machines = new LeastLoaded([lathe, mill]);
saw.successor = machines;
lathe.successor = mill.successor = inspection;
inspection.successor = new Fork(dice, 88, shipped, new Fork(dice, 70, machines, scrapped));

engine.schedule(0, new Arrival(dice, new Uniform(dice, 4, 18), saw));
for (const station of [lathe, mill]) engine.schedule(500, new Breakdown(station, new Uniform(dice, 300, 900)));
engine.runUntil(DURATION);

console.log(`events ${engine.fired}`);
for (const place of [saw, lathe, mill, inspection, shipped, scrapped]) console.log(place.report());
