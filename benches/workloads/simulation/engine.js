// A binary heap of events, earliest first.
class Agenda {
  #events = [];

  get first() { return this.#events[0]; }

  push(event) {
    const events = this.#events;
    let index = events.length;
    while (index > 0) {
      const parent = (index - 1) >> 1;
      if (!event.isBefore(events[parent])) break;
      events[index] = events[parent];
      index = parent;
    }
    events[index] = event;
  }

  pop() {
    const earliest = this.first;
    const last = this.#events.pop();
    if (this.#events.length > 0) this.#sink(last);
    return earliest;
  }

  #sink(event) {
    const events = this.#events;
    let index = 0;
    for (let child = 1; child < events.length; child = index * 2 + 1) {
      if (child + 1 < events.length && events[child + 1].isBefore(events[child])) child++;
      if (!events[child].isBefore(event)) break;
      events[index] = events[child];
      index = child;
    }
    events[index] = event;
  }
}

class Engine {
  agenda = new Agenda();
  now = 0;
  fired = 0;
  serial = 0;

  schedule(delay, event) {
    event.stamp(this.now + delay, ++this.serial);
    this.agenda.push(event);
  }

  runUntil(limit) {
    while (this.agenda.first.time <= limit) {
      const event = this.agenda.pop();
      this.now = event.time;
      this.fired++;
      event.fire(this);
    }
  }
}

class Event {
  stamp(time, serial) {
    this.time = time;
    this.serial = serial;
  }
  isBefore(other) { return this.time === other.time ? this.serial < other.serial : this.time < other.time; }
}

class Arrival extends Event {
  constructor(dice, gap, entrance) {
    super();
    this.dice = dice;
    this.gap = gap;
    this.entrance = entrance;
  }
  fire(engine) {
    this.entrance.accept({ born: engine.now, urgency: this.dice.roll(4), queued: 0, visits: 0 });
    engine.schedule(this.gap.sample(), this);
  }
}

class Completion extends Event {
  constructor(station, job) {
    super();
    this.station = station;
    this.job = job;
  }
  fire() { this.station.finish(this.job); }
}

class Breakdown extends Event {
  constructor(station, uptime) {
    super();
    this.station = station;
    this.uptime = uptime;
  }
  fire(engine) {
    this.station.breakDown();
    engine.schedule(40, new Repair(this.station));
    engine.schedule(this.uptime.sample(), this);
  }
}

class Repair extends Event {
  constructor(station) {
    super();
    this.station = station;
  }
  fire() { this.station.repair(); }
}

module.exports = { Engine, Arrival, Completion, Breakdown };
