module Walks; def move = :walk; end
module Swims; def move = :swim; def dive(depth = 1, *path, speed:, **rest, &done); end; end
module Census; def population = ObjectSpace.each_object(self).count; end
class Animal
  extend Census
  KINGDOM = :animalia
  def initialize(name) = @name = name
  def to_s = @name
  protected def instinct; end
  private def digest; end
end
class Duck < Animal
  include Walks, Swims
  def quack; end
end
class Mallard < Duck; prepend Swims; end
zoo = [Duck.new("d"), Mallard.new("m"), Animal.new("a")]
def (zoo.first).hat; end

def tree(klass, depth = 0)
  puts "#{'  ' * depth}#{klass} #{(klass.included_modules - klass.superclass.included_modules).inspect} x#{klass.population}"
  klass.subclasses.sort_by(&:name).each { tree(_1, depth + 1) }
end
tree Animal

zoo.each do |animal|
  own = (animal.methods - Object.instance_methods).sort
  puts "#{animal}: " + own.group_by { animal.method(_1).owner }.map { |owner, names| "#{owner}#{names}" }.join(" ")
end
%i[public protected private].each { |level| puts "#{level}: #{Animal.send("#{level}_instance_methods", false).sort}" }
p Duck.instance_method(:dive).parameters, Duck.instance_method(:dive).arity, zoo.map { _1.respond_to?(:move) && _1.move }
p Mallard.ancestors - Object.ancestors, Mallard.const_get(:KINGDOM), Mallard.constants, Mallard.singleton_class.include?(Census)
p [Class, Module, Object, BasicObject, Kernel].map { [_1.class, _1.respond_to?(:superclass) ? _1.superclass : :none] }
p Class.is_a?(Object), Object.is_a?(Class), Class.instance_of?(Class), Module.instance_of?(Class), Swims.instance_of?(Module)
p 1.method(:between?).owner, [].method(:first).owner, "".method(:tap).owner, method(:puts).owner, Duck.method(:name).owner
p BasicObject.instance_methods.sort, Class.instance_methods(false).sort, Comparable.instance_method(:<).owner
p defined?(zoo), defined?(Duck), defined?(tree), defined?(@none), defined?(String.new), defined?(yield), defined?(super)
p [Duck, Animal, Object, Mallard].sort, (Duck <=> Swims), (Walks <=> Swims), Duck.instance_method(:quack).inspect
