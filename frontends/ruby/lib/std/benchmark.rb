# There is one clock, so all the time counts as the program's own.
module Benchmark
  CAPTION = "      user     system      total        real\n".freeze

  class Tms
    attr_reader :real, :label
    alias utime real
    alias total real

    def initialize(real, label)
      @real = real
      @label = label
    end

    def stime = 0.0
    def to_s = format("%10.6f %10.6f %10.6f (%10.6f)\n", utime, stime, total, real)
  end

  class Report
    attr_reader :list

    def initialize
      @list = []
    end

    def report(label = "", &block) = @list << [label.to_s, block]
    alias item report
  end

  module_function

  def realtime
    start = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    yield
    Process.clock_gettime(Process::CLOCK_MONOTONIC) - start
  end

  def measure(label = "", &block) = Tms.new(Benchmark.realtime(&block), label)

  def bm(width = 0)
    yield report = Report.new
    width = [width, *report.list.map { |label, _| label.size }].max + 1
    print " " * width, CAPTION
    report.list.map { |label, block| Benchmark.measure(label, &block).tap { |times| print label.ljust(width), times } }
  end
end

Primitive.incomplete(Benchmark)
Primitive.incomplete(Benchmark::Tms)
