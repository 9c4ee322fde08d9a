# A binary heap of events, earliest first.
class Agenda
  def initialize
    @events = []
  end

  def first = @events[0]

  def push(event)
    index = @events.size
    while index > 0
      parent = (index - 1) / 2
      break unless event.before?(@events[parent])

      @events[index] = @events[parent]
      index = parent
    end
    @events[index] = event
  end

  def pop
    earliest = first
    last = @events.pop
    sink(last) unless @events.empty?
    earliest
  end

  private

  def sink(event)
    index = 0
    while (child = index * 2 + 1) < @events.size
      child += 1 if child + 1 < @events.size && @events[child + 1].before?(@events[child])
      break unless @events[child].before?(event)

      @events[index] = @events[child]
      index = child
    end
    @events[index] = event
  end
end

class Engine
  attr_reader :now, :fired

  def initialize
    @agenda = Agenda.new
    @now = @fired = @serial = 0
  end

  def schedule(delay, event)
    event.stamp(@now + delay, @serial += 1)
    @agenda.push(event)
  end

  def run_until(limit)
    while @agenda.first.time <= limit
      event = @agenda.pop
      @now = event.time
      @fired += 1
      event.fire(self)
    end
  end
end

class Event
  attr_reader :time, :serial

  def stamp(time, serial)
    @time = time
    @serial = serial
  end

  def before?(other) = time == other.time ? serial < other.serial : time < other.time
end

Job = Struct.new(:born, :urgency, :queued, :visits)

class Arrival < Event
  def initialize(dice, gap, entrance)
    @dice = dice
    @gap = gap
    @entrance = entrance
  end

  def fire(engine)
    @entrance.accept(Job.new(engine.now, @dice.roll(4), 0, 0))
    engine.schedule(@gap.sample, self)
  end
end

class Completion < Event
  def initialize(station, job)
    @station = station
    @job = job
  end

  def fire(_engine) = @station.finish(@job)
end

class Breakdown < Event
  def initialize(station, uptime)
    @station = station
    @uptime = uptime
  end

  def fire(engine)
    @station.break_down
    engine.schedule(40, Repair.new(@station))
    engine.schedule(@uptime.sample, self)
  end
end

class Repair < Event
  def initialize(station)
    @station = station
  end

  def fire(_engine) = @station.repair
end
