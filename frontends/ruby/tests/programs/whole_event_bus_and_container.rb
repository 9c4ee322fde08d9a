require "delegate"
require "ostruct"

class Container
  Missing = Class.new(KeyError)

  def initialize(&wiring)
    @makers, @made = {}, {}
    wiring.arity.zero? ? instance_eval(&wiring) : yield(self)
  end

  def register(name, klass = nil, &maker) = @makers[name] = maker || -> { build(klass) }

  def [](name)
    @made[name] ||= @makers.fetch(name) { raise Missing.new("nothing provides #{name}", receiver: self, key: name) }.call
  end

  def build(klass)
    wanted = klass.instance_method(:initialize).parameters.filter_map { |kind, name| name if kind == :keyreq }
    klass.new(**wanted.to_h { [it, self[it]] })
  end
end

class Bus
  def initialize(config:)
    @prefix = config.prefix
    @handlers = Hash.new { |hash, key| hash[key] = [] }
  end

  def subscribe(listener)
    listener.public_methods(false).grep(/\Aon_/).sort.each { @handlers[it[3..].to_sym] << listener.method(it) }
  end

  def unsubscribe(handler) = @handlers.each_value { it.delete(handler) }
  def publish(event, *args) = catch(:halt) { @handlers[event].map { "#{@prefix}#{it.call(*args.first(it.arity))}" } }
end

class Mailer
  def initialize(bus:, config:) = (@config = config; bus.subscribe(self))
  def on_signup(user) = "mail #{user} from #{@config.sender}"
  def on_ban = throw(:halt, :halted)
end

class Audited < SimpleDelegator
  def publish(event, *) = super.tap { puts "#{event}: #{it.inspect}" }
end

app = Container.new do
  register(:config) { OpenStruct.new(prefix: "> ", sender: "root") }
  register(:bus) { Audited.new(build(Bus)) }
  register :mailer, Mailer
end
mailer = app[:mailer]
app[:bus].publish(:signup, "ann", :extra)
app[:bus].publish(:ban, "bob")
app[:bus].unsubscribe(mailer.method(:on_signup))
app[:bus].publish(:signup, "cy")
p app[:bus].class, app[:bus].is_a?(Bus), app[:bus].respond_to?(:subscribe), Bus === app[:bus].__getobj__, app[:config]
begin
  app[:database]
rescue KeyError => e
  p e, e.key, e.receiver.equal?(app)
end
