# Copy a shelf, then add a book through the copy.
class Shelf
  attr_reader :books
  def initialize = @books = ["Odes"]
end

original = Shelf.new
copy = original.dup
copy.books << "Sonnets"
puts "the original's books: #{original.books}"

def original.dust = "dusted"
puts "singleton methods: dup #{original.dup.singleton_methods}, clone #{original.clone.singleton_methods}"
puts "answer: #{copy.books.equal?(original.books) ? "the fields' values" : "nothing"}"
