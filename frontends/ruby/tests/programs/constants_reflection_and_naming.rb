module Outer
  SECRET = 1
  private_constant :SECRET
  def self.secret = SECRET
  module Inner; DEPTH = 2; end
  class << self
    HIDDEN = 3
    def hidden = [HIDDEN, Inner::DEPTH]
  end
end
p Outer.secret, Outer.hidden, Outer.constants, Object.const_get("Outer::Inner::DEPTH")
[-> { Outer::SECRET }, -> { Outer::Nope }, -> { String::Array }, -> { Outer.const_get(:lower) }, -> { 1::A }].each do |f|
  f.call
rescue NameError, TypeError => e
  puts e.message
end
anonymous = Module.new
anonymous.const_set(:Part, Class.new)
p anonymous.name, anonymous::Part.name
Named = anonymous
p anonymous.name, anonymous::Part.name
p Class.new.set_temporary_name("fake<x>").new.class
p Outer::Inner.const_source_location(:DEPTH), defined?(Outer::SECRET), Outer.const_defined?(:String), Outer.const_defined?(:String, false)
def depth = Outer::Inner::DEPTH
p depth
Outer::Inner.send(:remove_const, :DEPTH)
Outer::Inner.include Module.new { const_set :DEPTH, :mixed_in }
p depth
