class Tally
  def initialize
    @count = @sum = @max = 0
  end

  def <<(value)
    @count += 1
    @sum += value
    @max = value if value > @max
  end

  def to_s = "count #{@count} mean #{@sum / @count} max #{@max}"
end

class FirstCome
  def take(jobs) = jobs.shift
end

class LastCome
  def take(jobs) = jobs.pop
end

class UrgentFirst
  def take(jobs)
    best = 0
    jobs.each_with_index { |job, index| best = index if job.urgency > jobs[best].urgency }
    jobs.delete_at(best)
  end
end

class Place
  def initialize(name, engine)
    @name = name
    @engine = engine
    @times = Tally.new
  end

  def report = "#{@name} #{@times}"
end

class Sink < Place
  def initialize(name, engine)
    super
    @visits = 0
  end

  def accept(job)
    @times << @engine.now - job.born
    @visits += job.visits
  end

  def report = "#{super} visits #{@visits}"
end

class Station < Place
  attr_writer :successor

  def initialize(name, engine, service, discipline)
    super(name, engine)
    @service = service
    @discipline = discipline
    @waiting = []
    @busy = false
  end

  def backlog = @waiting.size + (ready? ? 0 : 1)
  def ready? = !@busy

  def accept(job)
    job.queued = @engine.now
    job.visits += 1
    @waiting << job
    start
  end

  def finish(job)
    @busy = false
    @successor.accept(job)
    start
  end

  private

  def start
    return if !ready? || @waiting.empty?

    job = @discipline.take(@waiting)
    @busy = true
    @times << @engine.now - job.queued
    @engine.schedule(@service.sample, Completion.new(self, job))
  end
end

class FragileStation < Station
  def initialize(name, engine, service, discipline)
    super
    @broken = false
    @failures = 0
  end

  def ready? = !@broken && super
  def report = "#{super} failures #{@failures}"

  def break_down
    @broken = true
    @failures += 1
  end

  def repair
    @broken = false
    start
  end
end

class LeastLoaded
  def initialize(stations)
    @stations = stations
  end

  def accept(job) = @stations.min_by(&:backlog).accept(job)
end
