require "delegate"

# Forwards to an object without keeping it alive.
class WeakRef < Delegator
  class RefError < StandardError; end

  def initialize(object)
    Primitive.set_field(self, :referent, ::ObjectSpace::WeakMap.new)
    Primitive.field(self, :referent)[:object] = object
  end

  def weakref_alive? = Primitive.field(self, :referent).key?(:object) || nil
  def __setobj__(_object) = nil

  def __getobj__
    ::Kernel.raise RefError, "Invalid Reference - probably recycled" unless weakref_alive?
    Primitive.field(self, :referent)[:object]
  end
end
