class Exception
  def self.to_tty? = false
  def message = to_s.to_s
  def to_s = nil.equal?(@message) ? Primitive.module_name(Primitive.class_of(self)) : String(@message)
  def cause = @cause
  def backtrace = @backtrace || (@frames && Primitive.set_field(self, :backtrace, Primitive.backtrace_lines(@frames)))
  def backtrace_locations = @locations || (@frames && Primitive.set_field(self, :locations, Primitive.locations(@frames)))

  def exception(message = (unchanged = true))
    return self if unchanged || equal?(message)

    copy = clone(freeze: false)
    Primitive.set_field(copy, :message, message)
    copy
  end

  def inspect
    text = to_s.to_s
    return self.class.to_s if text.empty?

    "#<#{self.class}:#{text.include?("\n") ? text.inspect : " #{text}"}>"
  end

  def ==(other)
    equal?(other) || (self.class == Primitive.class_of(other) && message == other.message && backtrace == other.backtrace)
  end

  def set_backtrace(lines)
    if Array === lines && !lines.empty? && lines.all?(Thread::Backtrace::Location)
      @locations = lines
      @backtrace = lines.map(&:to_s)
      return lines
    end
    lines = [lines] if String === lines
    unless lines.nil? || (Array === lines && lines.all?(String))
      raise TypeError, "backtrace must be an Array of String or an Array of Thread::Backtrace::Location"
    end

    backtrace_locations
    @frames = nil
    @backtrace = lines
  end

  def detailed_message(highlight: false, **)
    text = message.to_s
    name = self.class.name
    return instance_of?(RuntimeError) ? "unhandled exception" : self.class.to_s if text.empty?
    return text unless name

    first, newline, rest = text.partition("\n")
    return "#{first} (#{name})#{newline}#{rest}" unless highlight

    "\e[1m#{first} (\e[1;4m#{name}\e[m\e[1m)\e[m#{newline}#{rest.gsub(/^.+$/) { |line| "\e[1m#{line}\e[m" }}"
  end

  def full_message(highlight: false, order: :top, **options)
    Primitive.unsupported("full_message(order: :bottom)") if order == :bottom
    errors = [self]
    errors << errors.last.cause while errors.last.cause && errors.none? { |seen| seen.equal?(errors.last.cause) }
    errors.map { |error| Primitive.error_text(error, highlight: highlight, **options) }.join
  end
end

module Primitive
  def self.error_text(error, **options)
    first, *callers = error.backtrace
    text = "#{first || $0}: #{error.detailed_message(**options)}"
    return text unless first

    text << "\n" unless text.end_with?("\n")
    callers = callers.map { |line| "\tfrom #{line}\n" }
    callers[8...-4] = "\t ... #{callers.size - 12} levels...\n" if SystemStackError === error && callers.size > 17
    text + callers.join
  end

  # What an uncaught error prints.
  def self.report(error)
    text = Exception.instance_method(:full_message).bind_call(error)
    text.end_with?("\n") ? text : "#{text}\n"
  end

  def self.finalizer_failed(finalizer, error)
    Kernel.warn "warning: Exception in finalizer #{finalizer.inspect}", Primitive.report(error) if $VERBOSE
  end

  # Reads a detail that an exception may have been made without.
  def self.detail(error, name)
    raise ArgumentError, "no #{name} is available" unless Primitive.field?(error, name)

    Primitive.field(error, name)
  end

  def self.set_details(error, details, *allowed)
    details.each do |name, value|
      raise ArgumentError, "unknown keyword: #{name.inspect}" unless allowed.include?(name)

      Primitive.set_field(error, name, value)
    end
  end
end

class NameError < StandardError
  def name = @name
  def receiver = Primitive.detail(self, :receiver)

  private def initialize(message = nil, name = nil, **details)
    super(message)
    @name = name
    Primitive.set_details(self, details, :receiver)
  end
end

class NoMethodError < NameError
  def args = @args

  private def initialize(message = nil, name = nil, args = nil, _private = false, **details)
    super(message, name, **details)
    @args = args
  end
end

class FrozenError < RuntimeError
  def receiver = Primitive.detail(self, :receiver)

  private def initialize(message = nil, **details)
    super(message)
    Primitive.set_details(self, details, :receiver)
  end
end

class KeyError < IndexError
  def key = Primitive.detail(self, :key)
  def receiver = Primitive.detail(self, :receiver)

  private def initialize(message = nil, **details)
    super(message)
    Primitive.set_details(self, details, :receiver, :key)
  end
end

class NoMatchingPatternKeyError < NoMatchingPatternError
  def key = Primitive.detail(self, :key)
  def matchee = Primitive.detail(self, :matchee)

  private def initialize(message = nil, **details)
    super(message)
    Primitive.set_details(self, details, :matchee, :key)
  end
end

class StopIteration < IndexError
  def result = @result
end

class LocalJumpError < StandardError
  def reason = @reason
  def exit_value = @exit_value
end

class UncaughtThrowError < ArgumentError
  def tag = @tag
  def value = @value
end

class LoadError < ScriptError
  def path = @path
end

class SyntaxError < ScriptError
  def path = @path
end

class SystemExit < Exception
  def status = @status || 0
  def success? = status == 0

  private def initialize(*args)
    status = Integer === args[0] || true.equal?(args[0]) || false.equal?(args[0]) ? args.shift : 0
    @status = { true => 0, false => 1 }.fetch(status, status)
    super(*args)
  end
end

class SystemCallError < StandardError
  def errno = @errno

  private def initialize(detail = nil, *)
    kind = self.class.ancestors.find { |ancestor| Primitive.field(ancestor, :description) }
    Primitive.unsupported("SystemCallError.new") unless kind
    @errno = kind::Errno
    super([Primitive.field(kind, :description), *detail].join(" - "))
  end
end
