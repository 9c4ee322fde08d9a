module Forwardable
  def def_instance_delegator(accessor, name, as = name) = module_eval(Primitive.delegator(self, accessor, name, as))

  def def_instance_delegators(accessor, *names)
    names.each { |name| def_instance_delegator(accessor, name) unless %w[__send__ __id__].include?(name.to_s) }
  end

  def instance_delegate(table)
    table.each { |names, accessor| Array(names).each { |name| def_instance_delegator(accessor, name) } }
  end

  alias def_delegator def_instance_delegator
  alias def_delegators def_instance_delegators
  alias delegate instance_delegate
end

module SingleForwardable
  def def_single_delegator(accessor, name, as = name)
    singleton_class.module_eval(Primitive.delegator(singleton_class, accessor, name, as))
  end

  def def_single_delegators(accessor, *names)
    names.each { |name| def_single_delegator(accessor, name) unless %w[__send__ __id__].include?(name.to_s) }
  end

  def single_delegate(table)
    table.each { |names, accessor| Array(names).each { |name| def_single_delegator(accessor, name) } }
  end

  alias def_delegator def_single_delegator
  alias def_delegators def_single_delegators
  alias delegate single_delegate
end

# The source of a method that passes its call on. `accessor` may be any expression.
def Primitive.delegator(owner, accessor, name, as)
  accessor = "#{accessor}()" if owner.method_defined?(accessor) || owner.private_method_defined?(accessor)
  "def #{as}(...); (#{accessor}).__send__(#{name.to_sym.inspect}, ...); end"
end
