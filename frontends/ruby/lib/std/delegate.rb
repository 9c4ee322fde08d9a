class Delegator < BasicObject
  # A copy of Kernel, less what should reach the target. Kernel's private methods are found by `method_missing`.
  kernel = ::Kernel.dup
  kernel.undef_method :to_s, :inspect, :!~, :===, :<=>, :hash
  kernel.private_instance_methods.each do |name|
    next if %i[respond_to_missing? initialize_copy initialize_dup initialize_clone].include?(name)

    kernel.undef_method name unless %i[block_given? __callee__ __method__ binding lambda].include?(name)
  end
  include kernel

  def self.const_missing(name) = ::Object.const_get(name)
  def self.public_api = @public_api
  def self.delegating_block(name) = ->(*args, **options, &block) { __getobj__.__send__(name, *args, **options, &block) }

  def initialize(target)
    __setobj__(target)
  end

  def __getobj__ = ::Kernel.raise(::NotImplementedError, "need to define '__getobj__'")
  def __setobj__(_target) = ::Kernel.raise(::NotImplementedError, "need to define '__setobj__'")
  def ==(other) = other.equal?(self) || __getobj__ == other
  def !=(other) = !other.equal?(self) && __getobj__ != other
  def eql?(other) = other.equal?(self) || other.eql?(__getobj__)
  def ! = !__getobj__
  def methods(all = true) = __getobj__.methods(all) | super
  def public_methods(all = true) = __getobj__.public_methods(all) | super
  def protected_methods(all = true) = __getobj__.protected_methods(all) | super

  def marshal_dump = [__getobj__, instance_variables.to_h { |name| [name, instance_variable_get(name)] }]

  def marshal_load((target, variables))
    variables.each { |name, value| instance_variable_set(name, value) }
    __setobj__(target)
  end

  def freeze
    __getobj__.freeze
    super
  end

  def method_missing(name, ...)
    present = true
    target = __getobj__ { present = false }
    return target.__send__(name, ...) if present && Primitive.answers?(target, name, false)
    return super unless ::Kernel.method_defined?(name) || ::Kernel.private_method_defined?(name)

    ::Kernel.instance_method(name).bind_call(self, ...)
  end

  private

  def respond_to_missing?(name, include_private)
    target = __getobj__ { return false }
    Primitive.answers?(target, name, false)
  end

  def initialize_clone(other, freeze: nil) = __setobj__(other.__getobj__.clone(freeze: freeze))
  def initialize_dup(other) = __setobj__(other.__getobj__.dup)

  @public_api = public_instance_methods
end

class SimpleDelegator < Delegator
  def __getobj__
    return @delegate_sd_obj if defined?(@delegate_sd_obj)

    block_given? ? yield : ::Kernel.raise(::ArgumentError, "not delegated")
  end

  def __setobj__(target)
    ::Kernel.raise ::ArgumentError, "cannot delegate to self" if equal?(target)
    @delegate_sd_obj = target
  end
end

def DelegateClass(model, &body)
  kept = Delegator.public_api + %i[to_s inspect =~ !~ ===]
  delegator = Class.new(Delegator) do
    def __getobj__
      return @delegate_dc_obj if defined?(@delegate_dc_obj)

      block_given? ? yield : ::Kernel.raise(::ArgumentError, "not delegated")
    end

    def __setobj__(target)
      ::Kernel.raise ::ArgumentError, "cannot delegate to self" if equal?(target)
      @delegate_dc_obj = target
    end

    (model.instance_methods - kept).each { |name| define_method(name, Delegator.delegating_block(name)) }
    (model.protected_instance_methods - kept).each { |name| protected name }
  end
  %i[instance_methods public_instance_methods protected_instance_methods].each do |query|
    delegator.define_singleton_method(query) { |all = true| super(all) | model.__send__(query) }
  end
  delegator.module_eval(&body) if body
  delegator
end

def Primitive.answers?(target, name, all)
  Object === target ? target.respond_to?(name, all) : Kernel.instance_method(:respond_to?).bind_call(target, name, all)
end
