# Format 4.8, to and from strings. Programs use it for deep copies.
module Marshal
  MAJOR_VERSION = 4
  MINOR_VERSION = 8

  module_function def dump(object, *rest)
    Primitive.unsupported("Marshal.dump to a stream or with a limit") unless rest.empty?
    Primitive::Dumper.new.dump(object)
  end

  def self.load(source, *rest)
    Primitive.unsupported("Marshal.load from a stream or with options") unless String === source && rest.empty?
    Primitive::Loader.new(source).load
  end
end

class Primitive::Dumper
  private def initialize
    @bytes = [4, 8]
    @symbols = {}
    @objects = {}.compare_by_identity
  end

  def dump(object)
    write(object)
    Primitive.binary(@bytes)
  end

  private def mark(letter) = @bytes << letter.ord
  private def text(string) = number(string.bytesize) && @bytes.concat(string.bytes)
  private def pairs(table) = number(table.size) && table.each { |key, value| write(key) && write(value) }
  private def refuse(message) = raise(TypeError, message)

  private def number(value)
    return @bytes << (value + 5 * (value <=> 0) & 255) if value.between?(-123, 122)

    size = [(value.bit_length + 7) / 8, 1].max
    @bytes.push((value < 0 ? -size : size) & 255, *Array.new(size) { |index| value >> 8 * index & 255 })
  end

  private def write(object)
    case object
    when nil then mark("0")
    when true then mark("T")
    when false then mark("F")
    when Symbol then @symbols[object] ? mark(";") && number(@symbols[object]) : new_symbol(object)
    else
      return mark("i") && number(object) if Integer === object && object.bit_length <= 30
      return mark("@") && number(@objects[object]) if @objects[object]

      @objects[object] = @objects.size
      write_object(object, Primitive.class_of(object))
    end
  end

  private def new_symbol(symbol)
    @symbols[symbol] = @symbols.size
    return mark(":") && text(symbol.name) if symbol.name.ascii_only?

    mark("I") && mark(":") && text(symbol.name) && pairs(E: true)
  end

  private def write_object(object, kind)
    return mark("U") && write(path(kind).to_sym) && write(object.__send__(:marshal_dump)) if own?(object, :marshal_dump)

    Primitive.unsupported("Marshal.dump through _dump") if own?(object, :_dump)
    case object
    when Integer then big(object)
    when Float then mark("f") && text(object.to_s.sub(/\.0(?!\d)|inity/, "").sub(/e\+?(-?)0?/, 'e\1').downcase)
    when Module then mark(Class === object ? "c" : "m") && text(path(object))
    when Rational then mark("U") && write(:Rational) && write([object.numerator, object.denominator])
    when Complex then mark("U") && write(:Complex) && write(object.rectangular)
    when Proc, Method, UnboundMethod, Binding, Enumerator, Fiber then refuse("no _dump_data is defined for class #{kind}")
    when IO, MatchData then refuse(IO === object ? "instance of IO needed" : "can't dump MatchData")
    when Exception, Random, Regexp then Primitive.unsupported("Marshal.dump of #{kind}")
    else with_variables(object, kind)
    end
  end

  private def own?(object, name) = Kernel === object && !(Numeric === object) && object.respond_to?(name, true)

  private def path(kind)
    refuse("singleton class can't be dumped") if kind.singleton_class?
    name = Primitive.module_name(kind)
    name.start_with?("#") ? refuse("can't dump anonymous #{Class === kind ? "class" : "module"} #{name}") : name
  end

  private def big(integer)
    digits = integer.abs.digits(256)
    digits << 0 if digits.size.odd?
    mark("l") && mark(integer < 0 ? "-" : "+") && number(digits.size / 2) && @bytes.concat(digits)
  end

  private def with_variables(object, kind)
    variables = Primitive.variables(object).to_h { |name| [name, Primitive.field(object, name)] }
    variables = { E: true, **variables } if String === object
    base = [String, Array, Hash, Struct, Data].find { |known| known === object }
    mark("I") if base && !variables.empty?
    extensions(object, kind).each { |extension| mark("e") && write(path(extension).to_sym) }
    return mark("o") && write(path(kind).to_sym) && pairs(hidden(object).merge(variables)) unless base

    contents(object, kind, base)
    variables.empty? || pairs(variables)
  end

  private def extensions(object, kind)
    return [] unless (singleton = Primitive.existing_singleton(object))

    refuse("singleton can't be dumped") unless (singleton.instance_methods(false) + singleton.private_instance_methods(false)).empty?
    singleton.ancestors - [singleton, *kind.ancestors]
  end

  private def hidden(object)
    names = Range === object ? %i[excl begin end] : Set === object ? %i[members] : Time === object ? %i[nanos utc] : []
    names.to_h { |name| [name, Primitive.field(object, name)] }
  end

  private def contents(object, kind, base)
    return mark("S") && write(path(kind).to_sym) && pairs(Primitive.member_table(object)) if base == Struct || base == Data

    mark("C") && write(path(kind).to_sym) if kind != base
    return mark('"') && text(object) if base == String
    return mark("[") && number(Primitive.size(object)) && Primitive.copy(object).each { |item| write(item) } if base == Array

    refuse("can't dump hash with default proc") if object.default_proc
    mark("C") && write(:Hash) if object.compare_by_identity?
    mark(object.default.nil? ? "{" : "}") && pairs(Primitive.pairs(object)) && (object.default.nil? || write(object.default))
  end
end

class Primitive::Loader
  private def initialize(source)
    @bytes = source.bytes
    @symbols = []
    @objects = []
  end

  def load
    major, minor = take(2)
    return read if major == 4 && minor <= 8

    raise TypeError, "incompatible marshal file format (can't be read)\n" \
                     "\tformat version 4.8 required; #{major}.#{minor} given"
  end

  private def take(count) = count.between?(0, @bytes.size) ? @bytes.shift(count) : raise(ArgumentError, "marshal data too short")
  private def unsigned(count) = take(count).reverse.inject(0) { |total, byte| total << 8 | byte }
  private def text = "#{Primitive.binary(take(number))}"
  private def pairs = number.times { yield read, read }
  private def keep(object) = (@objects << object)[-1]

  private def number
    head = (unsigned(1) ^ 128) - 128
    return head - 5 * (head <=> 0) if head.abs > 4

    head < 0 ? unsigned(-head) - 256**-head : unsigned(head)
  end

  private def lookup(path)
    Object.const_defined?(path.to_s) ? Object.const_get(path.to_s) : raise(ArgumentError, "undefined class/module #{path}")
  end

  private def blank(kind, base)
    kind ||= base
    raise ArgumentError, "dump format error (user class)" unless Class === kind && kind <= base

    keep(Primitive.allocate(kind))
  end

  # `kind` is the subclass that a string, an array or a hash has.
  private def read(kind = nil)
    case (letter = unsigned(1).chr)
    when "0" then nil
    when "T", "F" then letter == "T"
    when "i" then number
    when ":" then (@symbols << text.to_sym)[-1]
    when ";" then @symbols.fetch(number)
    when "@" then @objects.fetch(number)
    when "l" then keep((take(1) == [45] ? -1 : 1) * unsigned(2 * number))
    when "f" then keep(text.then { |digits| { "inf" => 1 / 0.0, "-inf" => -1 / 0.0, "nan" => 0 / 0.0 }[digits] || digits.to_f })
    when "c", "m" then keep(lookup(text))
    when "I" then variables(read)
    when "e" then lookup(read).then { |extension| read.extend(extension) }
    when "C" then lookup(read).then { |named| named == Hash ? read(kind).compare_by_identity : read(named) }
    when '"' then Primitive.assign(blank(kind, String), text)
    when "[" then Primitive.replace(blank(kind, Array), Array.new(number) { read })
    when "{", "}" then table(blank(kind, Hash), letter == "}")
    when "o", "S" then variables(blank(lookup(read), BasicObject)).then { |made| Data === made ? made.freeze : made }
    when "U" then custom(lookup(read))
    else Primitive.unsupported("marshal data of type #{letter.inspect}")
    end
  end

  private def variables(object)
    pairs { |name, value| Primitive.restore(object, name, value) unless name == :E }
    Primitive.class_of(object) == Range ? Primitive.freeze_record(object) : object
  end

  private def table(hash, has_default)
    pairs { |key, value| Primitive.store(hash, key, value) }
    has_default ? Primitive.set_default(hash, read, false) : hash
  end

  private def custom(kind)
    index = @objects.size
    object = blank(kind, BasicObject)
    return @objects[index] = Kernel.__send__(kind.name, *read) if kind == Rational || kind == Complex

    object.__send__(:marshal_load, read)
    object
  end
end

module Primitive
  # Made-up data must not reach the hidden fields that natives rely on.
  def self.restore(object, name, value)
    known = Struct === object || Data === object ? Primitive.member_names(object) : %i[excl begin end members nanos utc]
    valid = name.start_with?("@") || (known.include?(name) && (name != :members || Set === object && Hash === value))
    raise ArgumentError, "dump format error (#{name})" unless valid

    Primitive.set_field(Primitive.check_frozen(object), name, value)
  end
end
