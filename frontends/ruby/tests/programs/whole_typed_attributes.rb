require "json"

module Model
  Attribute = Struct.new(:name, :type, :default, keyword_init: true) do
    def cast(value)
      case [type, value]
      in [_, nil] then default.respond_to?(:call) ? default.call : default.dup
      in [[inner], Array] then value.map { Attribute.new(name:, type: inner).cast(it) }
      in [Class, Hash] if type < Model then type.new(**value)
      in [Class, _] if type === value then value
      else Kernel.respond_to?(type.name) ? Kernel.public_send(type.name, value) : raise(TypeError, "bad #{name}")
      end
    end
  end

  module Macros
    def attributes = (superclass.respond_to?(:attributes) ? superclass.attributes : {}).merge(own)

    def attribute(name, type, default: nil)
      own[name] = Attribute.new(name:, type:, default:)
      attr_reader name
      class_eval <<~RUBY, __FILE__, __LINE__ + 1
        def #{name}=(value)
          value = self.class.attributes[:#{name}].cast(value)
          changes[:#{name}] = [@#{name}, value] if defined?(@#{name}) && @#{name} != value
          @#{name} = value
        end
      RUBY
    end

    private def own = @own ||= {}
  end

  private_class_method def self.included(base) = base.extend(Macros)

  def initialize(**given)
    unknown = given.keys - self.class.attributes.keys
    raise ArgumentError, "unknown: #{unknown * ', '}" if unknown.any?
    self.class.attributes.each_key { send :"#{_1}=", given[_1] }
  end

  def initialize_dup(source)
    super
    remove_instance_variable(:@changes) if instance_variable_defined?(:@changes)
  end

  def changes = @changes ||= {}
  def to_h = self.class.attributes.keys.to_h { [it, instance_variable_get("@#{it}")] }
  def to_json(*) = to_h.to_json(*)
  def deconstruct_keys(_) = to_h
end

class Address
  include Model
  attribute :city, String, default: "Oslo"
end

class Person
  include Model
  attribute :age, Integer
  attribute :homes, [Address], default: -> { [] }
end

class Pilot < Person
  attribute :hours, Float, default: 0.0
end

pilot = Pilot.new(**JSON.parse('{"age": "41", "homes": [{}, {"city": 7}]}', symbolize_names: true))
pilot.hours += 2
pilot.age = 41
puts JSON.generate(pilot), JSON.pretty_generate(pilot.homes)
p pilot.changes, pilot.dup.changes, Person.attributes.keys, pilot.instance_variables, Pilot.attributes[:hours]
pilot => { homes: [{ city: }, *] }
p city
[-> { Person.new(hours: 1) }, -> { pilot.age = "old" }, -> { pilot.homes = [1] }, -> { pilot => { wings: } }].each do |bad|
  bad.call
rescue => e
  puts "#{e.class} at #{e.backtrace_locations.map(&:lineno).uniq}"
end
