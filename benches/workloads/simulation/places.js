const { Completion } = require('./engine');

class Tally {
  count = 0;
  sum = 0;
  max = 0;

  add(value) {
    this.count++;
    this.sum += value;
    if (value > this.max) this.max = value;
  }
  toString() { return `count ${this.count} mean ${Math.floor(this.sum / this.count)} max ${this.max}`; }
}

class FirstCome {
  take(jobs) { return jobs.shift(); }
}

class LastCome {
  take(jobs) { return jobs.pop(); }
}

class UrgentFirst {
  take(jobs) {
    let best = 0;
    jobs.forEach((job, index) => {
      if (job.urgency > jobs[best].urgency) best = index;
    });
    return jobs.splice(best, 1)[0];
  }
}

class Place {
  constructor(name, engine) {
    this.name = name;
    this.engine = engine;
    this.times = new Tally();
  }
  report() { return `${this.name} ${this.times}`; }
}

class Sink extends Place {
  visits = 0;

  accept(job) {
    this.times.add(this.engine.now - job.born);
    this.visits += job.visits;
  }
  report() { return `${super.report()} visits ${this.visits}`; }
}

class Station extends Place {
  waiting = [];
  busy = false;
  successor = null;

  constructor(name, engine, service, discipline) {
    super(name, engine);
    this.service = service;
    this.discipline = discipline;
  }
  get backlog() { return this.waiting.length + (this.isReady() ? 0 : 1); }
  isReady() { return !this.busy; }

  accept(job) {
    job.queued = this.engine.now;
    job.visits++;
    this.waiting.push(job);
    this.start();
  }

  finish(job) {
    this.busy = false;
    this.successor.accept(job);
    this.start();
  }

  start() {
    if (!this.isReady() || this.waiting.length === 0) return;
    const job = this.discipline.take(this.waiting);
    this.busy = true;
    this.times.add(this.engine.now - job.queued);
    this.engine.schedule(this.service.sample(), new Completion(this, job));
  }
}

class FragileStation extends Station {
  broken = false;
  failures = 0;

  isReady() { return !this.broken && super.isReady(); }
  report() { return `${super.report()} failures ${this.failures}`; }

  breakDown() {
    this.broken = true;
    this.failures++;
  }

  repair() {
    this.broken = false;
    this.start();
  }
}

class LeastLoaded {
  constructor(stations) { this.stations = stations; }
  accept(job) { this.stations.reduce((best, next) => (next.backlog < best.backlog ? next : best)).accept(job); }
}

module.exports = { FirstCome, LastCome, UrgentFirst, Sink, Station, FragileStation, LeastLoaded };
