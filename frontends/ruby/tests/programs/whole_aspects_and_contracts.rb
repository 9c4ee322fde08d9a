module Contracts
  class Broken < TypeError; end

  def self.extended(host)
    host.prepend(host.const_set(:Checks, Module.new))
    host.singleton_class.prepend(host.const_set(:ClassChecks, Module.new))
  end

  def sig(*types, returns:) = @next = [types, returns]
  def method_added(name) = (super; wrap(self::Checks, instance_method(name)))
  def singleton_method_added(name) = (super; wrap(self::ClassChecks, method(name)))

  private def wrap(layer, method)
    return unless @next

    (types, returns), @next = @next, nil
    names = method.parameters.map(&:last)
    layer.define_method(method.name) do |*args, **options, &block|
      args.zip(types, names) { |arg, type, name| type === arg or raise Broken, "#{name}: #{arg.inspect} is no #{type}" }
      super(*args, **options, &block).tap { returns === it or raise Broken, "#{__method__} gave #{it.inspect}" }
    end
  end
end

class Retrying < Module
  def initialize(*names, times:)
    super()
    @times = times
    names.each do |name|
      define_method(name) do |*args|
        tries = 0
        begin
          super(*args)
        rescue IOError => e
          puts "retry after #{e.message}"
          (tries += 1) < times ? retry : raise
        end
      end
    end
  end

  def inspect = "Retrying(#{@times})"
end

class Client
  extend Contracts
  prepend Retrying.new(:fetch, times: 3)

  sig String, returns: self
  def self.open(host) = new

  sig(/\A\//, returns: String)
  def fetch(path)
    @calls = @calls.to_i + 1
    raise IOError, "timeout #@calls" if @calls < 3
    path == "/bad" ? 404 : "body of #{path}"
  end
end

client = Client.open("example")
p client.fetch("/a"), Client.ancestors.take(3)
[-> { client.fetch("a") }, -> { client.fetch("/bad") }, -> { Client.open(1) }].each do |call|
  call.()
rescue Contracts::Broken => e
  puts e.message, e.backtrace_locations.map(&:lineno).inspect
end
step = client.method(:fetch)
while step
  puts "#{step.owner.inspect} line #{step.source_location[1]} arity #{step.arity}"
  step = step.super_method
end
