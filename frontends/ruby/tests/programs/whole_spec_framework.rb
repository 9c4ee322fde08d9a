module Spec
  Failure = Class.new(StandardError)
  Matcher = Struct.new(:description, :test)

  module Matchers
    def self.define(name, &test)
      define_method(name) { |*args| Matcher.new("#{name} #{args.map(&:inspect).join(', ')}".strip, ->(x) { test.call(x, *args) }) }
    end

    define(:eq) { |actual, expected| actual == expected }
    define(:raise_error) { |action, type| begin; action.call; false; rescue type; true; end }

    def method_missing(name, *args)
      return super unless name.start_with?("be_")
      Matcher.new(name.to_s.tr("_", " "), proc { |x| x.send("#{name[3..]}?", *args) })
    end
  end

  class Target < Struct.new(:actual)
    def to(matcher)
      matcher.test[actual] or raise Failure, "expected #{actual.inspect} to #{matcher.description}"
    end
  end

  class Group
    include Matchers

    def self.describe(subject, &body)
      group = Class.new(self)
      group.define_singleton_method(:title) { [super(), subject].compact.join(" ") }
      group.let(:subject) { subject.new } if subject.is_a?(Class)
      group.class_exec(&body)
    end
    singleton_class.alias_method :context, :describe

    def self.title; end
    def self.hooks; @hooks ||= []; end
    def self.before(&hook) hooks << hook end

    def self.let(name, &maker)
      define_method(name) { (@memo ||= {}).fetch(name) { @memo[name] = instance_eval(&maker) } }
    end

    def self.it(does, &body)
      example = new
      ancestors.grep(Class).reverse.each { |k| k.hooks.each { |h| example.instance_eval(&h) } if k <= Group }
      example.instance_eval(&body)
      puts "ok   #{title} #{does}"
    rescue Failure, NameError => e
      puts "FAIL #{title} #{does}: #{e.message} (line #{e.backtrace_locations.map(&:lineno).max})"
    ensure
      example&.restore
    end

    def expect(value = nil, &action) = Target.new(action || value)

    def stub(object, name, value)
      meta = object.singleton_class
      original = meta.instance_method(name) if meta.method_defined?(name, false)
      meta.define_method(name) { |*| value }
      (@undo ||= []) << -> { original ? meta.define_method(name, original) : meta.remove_method(name) }
    end

    def restore = @undo&.each(&:call)
  end
end

module Clock
  def self.hour = 9
end

Spec::Group.describe Array do
  it("starts empty") { expect(subject).to be_empty }

  context "with an item" do
    let(:item) { :apple }
    before { subject << item }
    it("has it") { expect(subject.last).to eq :apple }
    it("is empty") { expect(subject).to be_empty }

    context "frozen" do
      let(:item) { :pear }
      before { subject.freeze }
      it("refuses more") { expect { subject << 1 }.to raise_error FrozenError }
      it("has a typo") { expect(subjcet).to eq 1 }
    end
  end

  it("stubs") { stub(Clock, :hour, 23); expect(Clock.hour).to eq 23 }
  it("unstubs") { expect(Clock.hour).to eq 9 }
end
