module Logged
  DEPTH = [0]

  def self.[](*names)
    Module.new do
      set_temporary_name "Logged#{names}"
      names.each do |name|
        ruby2_keywords define_method(name) { |*args, &block|
          from = caller_locations(1, 1)[0]
          puts "#{'| ' * DEPTH[0]}#{name}(#{args.inspect[1..-2]}) from #{from.label}:#{from.lineno}"
          DEPTH[0] += 1
          begin
            super(*args, &block)
          ensure
            DEPTH[0] -= 1
          end
        }
      end
    end
  end
end

class Invoice
  def initialize(*lines) = @lines = lines
  def total(tax: 0) = @lines.sum { |line| price(*line) } * (1 + tax)
  private def price(count, each) = count * each
  prepend Logged[:total, :price]
end

invoice = Invoice.new([2, 5], [1, 10])
p invoice.total(tax: 0.5), Invoice.ancestors.first, invoice.respond_to?(:price)

def with_patch(klass, name, replacement)
  original = klass.instance_method(name)
  klass.define_method(name, &replacement)
  yield
ensure
  klass.define_method(name, original)
end
with_patch(String, :upcase, -> { reverse }) { p "abc".upcase, %w[de].map(&:upcase), "abc".capitalize }
p "abc".upcase, String.instance_method(:upcase).source_location

def watch_new_methods
  before = ObjectSpace.each_object(Module).to_h { [it, it.instance_methods(false)] }
  yield
  ObjectSpace.each_object(Module).filter_map do |m|
    added = m.instance_methods(false) - before.fetch(m, [])
    "#{m}: #{added.sort.join(' ')}" if added.any? && m.name
  end.sort
end
puts watch_new_methods {
  Integer.class_eval { def minutes = self * 60 }
  eval "class Brand; attr_accessor :new; end", TOPLEVEL_BINDING
}

created = Hash.new(0)
TracePoint.new(:call) { created[it.self.class] += 1 if it.method_id == :initialize }.enable { 3.times { Invoice.new } }
p created
