require 'forwardable'
require 'ostruct'
require 'date'

class Schedule
  def scheduled?(schedulable, starting, ending)
    puts "This #{schedulable.class} is not scheduled\n" +
         "  between #{starting} and #{ending}"
    false
  end
end

module Schedulable
  attr_writer :schedule
  def schedule
    @schedule ||= ::Schedule.new
  end

  def schedulable?(starting, ending)
    !schedule.scheduled?(self, starting - lead_days, ending)
  end

  def lead_days; 0; end
end

class Parts
  extend Forwardable
  def_delegators :@parts, :size, :each
  include Enumerable

  def initialize(parts)
    @parts = parts
  end

  def spares
    select {|part| part.needs_spare}
  end
end

module PartsFactory
  def self.build(config, parts_class = Parts)
    parts_class.new(
      config.collect {|row|
        OpenStruct.new(name:        row[0],
                       description: row[1],
                       needs_spare: row.fetch(2, true))})
  end
end

class Bicycle
  include Schedulable
  attr_reader :size, :parts

  def initialize(args={})
    @size, @parts = args.values_at(:size, :parts)
    post_initialize(args)
  end

  def post_initialize(args) end
  def lead_days() 1 end

  def default_tire
    raise NotImplementedError,
          "This #{self.class} cannot respond to: #{__method__}"
  end
end

bike = Bicycle.new(size: 'L', parts: PartsFactory.build([['chain', '10-speed'], ['shock', 'Fox', false]]))
puts bike.parts.spares.inspect, bike.parts.size
p bike.schedulable?(Date.parse("2015-09-04"), Date.parse("2015-09-10"))
pp bike
begin
  bike.parts + bike.parts
rescue NoMethodError => err
  puts err.message
end
begin
  bike.default_tire
rescue ScriptError => err
  puts "#{err.backtrace[0]}: #{err}"
end
