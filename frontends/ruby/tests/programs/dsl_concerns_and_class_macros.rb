module Concern
  def included(base = nil, &block)
    base ? super : @included = block
  end

  def append_features(base)
    super
    base.extend const_get(:ClassMethods) if const_defined?(:ClassMethods, false)
    base.class_eval(&@included) if @included
  end
end

module Validations
  extend Concern
  included { @rules = {} }

  module ClassMethods
    attr_reader :rules
    def inherited(sub) = (super; sub.instance_variable_set(:@rules, rules.dup))

    def field(name, &rule)
      attr_accessor name
      rules[name] = rule
      class_eval <<~RUBY, __FILE__, __LINE__ + 1
        def #{name}? = !@#{name}.nil?
      RUBY
    end
  end

  def errors = self.class.rules.reject { |name, rule| instance_exec(send(name), &rule) }.keys
end

class User
  include Validations
  field(:age) { |age| age && age >= minimum }
  private def minimum = 18
end
class Admin < User
  field(:key) { it }
end
admin = Admin.new.tap { it.age = 17 }
p admin.errors, admin.age?, admin.key?, User.rules.keys, Admin.instance_method(:key?).source_location
p User.singleton_class.ancestors.first(2), User.singleton_methods.sort
