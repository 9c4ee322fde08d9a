class Plugin
  REGISTRY = {}
  def self.inherited(sub)
    super
    REGISTRY[sub.name&.downcase&.to_sym] = sub
  end

  def self.const_missing(name) = const_set(name, Class.new(self) { define_method(:label) { name } })
  def self.const_added(name) = puts("#{self} gained #{name}")
  def self.states(*names) = names.each { |state| define_method(:"#{state}?") { @state == state } }
  def self.event(name, from:, to:) = define_method(:"#{name}!") { @state == from ? @state = to : raise("cannot #{name}") }
  def initialize = @state = :idle
end
class Door < Plugin
  states :idle, :open
  event :push, from: :idle, to: :open
end
door = Door.new
p door.idle?, door.push!, door.open?, (door.push! rescue $!)
class Plugin::Named < Plugin; end
p Plugin::Window.new.label, Plugin::REGISTRY.keys, Plugin.subclasses, Door.instance_methods(false).sort
object = Object.new
class << object
  def singleton_method_added(name) = puts("added #{name}")
  def singleton_method_removed(name) = puts("removed #{name}")
  attr_reader :a
  alias b a
  remove_method :a
end
