# In the style of 2005.
class Object
  def metaclass; class << self; self; end; end
  def meta_eval &blk; metaclass.instance_eval &blk; end
  def meta_def name, &blk
    meta_eval { define_method name, &blk }
  end
  def try_to(name, *args) respond_to?(name) ? send(name, *args) : nil end
end

class Module
  def chain_method(target, feature)
    alias_method "#{target}_without_#{feature}", target
    alias_method target, "#{target}_with_#{feature}"
  end

  def shared_accessor(*syms)
    syms.each do |sym|
      class_eval(<<-EOS, __FILE__, __LINE__ + 1)
        @@#{sym} = nil unless defined? @@#{sym}
        def self.#{sym}; @@#{sym}; end
        def self.#{sym}=(obj); @@#{sym} = obj; end
        def #{sym}; @@#{sym}; end
      EOS
    end
  end
end

class Beast
  shared_accessor :realm
  def self.stats( *arr )
    return @stats if arr.empty?
    attr_accessor *arr
    arr.each do |a|
      meta_def( a ) { |val| ( @stats ||= {} )[a] = val }
    end
    class_eval do
      define_method( :initialize ) do
        self.class.stats.each { |k,v| instance_variable_set("@#{k}", v) }
      end
    end
  end
  stats :life, :might

  def roar() "#{self.class} roars for #{might}" end
  def roar_with_echo() roar_without_echo + "..." * 2 end
  chain_method :roar, :echo
end

class Wyvern < Beast
  life 1340
  might 451
end

class Blank
  instance_methods.each { |m| undef_method m unless m =~ /^__|object_id/ }
  def initialize(target) @target, @log = target, [] end
  def __log; @log end
  def method_missing(sym, *args, &block)
    @log << sym
    @target.__send__(sym, *args, &block)
  end
end

Wyvern.realm = :north
w = Wyvern.new
p w, Beast.realm, w.realm, Beast.class_variables
puts w.roar
p w.try_to(:life), w.try_to(:fly), Wyvern.method(:life).owner
proxy = Blank.new([3, 1, 2])
p proxy.class, proxy.sort, proxy == [3, 1, 2], proxy.nil?, !proxy
puts "#{proxy}"
a, b = proxy
p a, b, proxy.__log
p w.metaclass.instance_methods(false), w.metaclass.superclass, Wyvern.metaclass.metaclass
