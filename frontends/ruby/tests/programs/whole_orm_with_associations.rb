# frozen_string_literal: true

module TinyRecord
  class RecordNotFound < StandardError
    def initialize(model, id)
      super("Couldn't find #{model.name} with 'id'=#{id}")
    end
  end

  class Relation
    include Enumerable

    def initialize(model, filters = [])
      @model, @filters = model, filters
    end

    def where(**conditions, &test)
      test ||= ->(row) { conditions.all? { |key, wanted| wanted === row.public_send(key) } }
      self.class.new(@model, @filters + [test])
    end

    def each(&) = @model.table.values.select { |row| @filters.all? { _1.call(row) } }.each(&)
    def pluck(name) = map(&name)

    def method_missing(name, ...)
      return super unless @model.scopes.key?(name)

      scoped(name, ...)
    end

    def respond_to_missing?(name, include_private = false) = @model.scopes.key?(name) || super

    private

    def scoped(name, *args) = instance_exec(*args, &@model.scopes[name])
  end

  class Base
    class << self
      def table = @table ||= {}
      def scopes = @scopes ||= {}
      def all = Relation.new(self)
      def find(id) = table.fetch(id) { raise RecordNotFound.new(self, id) }
      def create(**attributes) = new(**attributes).tap(&:save)

      def scope(name, body)
        scopes[name] = body
        define_singleton_method(name) { |*args| all.public_send(name, *args) }
      end

      def columns(*names)
        generated = Module.new
        include const_set(:GeneratedMethods, generated)
        names.each do |name|
          generated.define_method(name) { @attributes[name] }
          generated.define_method("#{name}=") { |value| @attributes[name] = value }
        end
      end

      def has_many(plural)
        key = :"#{name.downcase}_id"
        define_method(plural) { Object.const_get(plural.to_s.chomp("s").capitalize).all.where(key => id) }
      end

      def method_missing(name, *args)
        return super unless name =~ /\Afind_by_(\w+)\z/

        all.where(**$1.split("_and_").map(&:to_sym).zip(args).to_h).first
      end
    end

    attr_reader :id

    def initialize(**attributes)
      @attributes = {}
      attributes.each { |name, value| public_send(:"#{name}=", value) }
    end

    def save = self.class.table[@id ||= self.class.table.size + 1] = self
    def inspect = "#<#{self.class} id: #{id}, #{@attributes.map { |k, v| "#{k}: #{v.inspect}" }.join(', ')}>"
  end
end

class Author < TinyRecord::Base
  columns :name
  has_many :books
  def name=(value)
    super(value.strip.capitalize)
  end
end

class Book < TinyRecord::Base
  columns :title, :year, :author_id
  scope :since, ->(year) { where(year: year..) }
  scope :short, -> { where { |book| book.title.size < 6 } }
end

ursula = Author.create(name: " ursula ")
[["Lathe", 1971], ["The Dispossessed", 1974], ["Tehanu", 1990]].each do |title, year|
  Book.create(title:, year:, author_id: ursula.id)
end
p ursula, ursula.books.since(1972).pluck(:title), Book.short.since(1900).to_a
p Book.find_by_title_and_year("Tehanu", 1990), Author.ancestors.take(3), Book.singleton_methods(false).sort
[-> { Book.find(9) }, -> { Book.create(pages: 1) }, -> { Book.newest }, -> { Book.all.newest }].each do |action|
  action.call
rescue => e
  puts "#{e.class}: #{e.message}"
end
