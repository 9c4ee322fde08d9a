# Freeze an object, then change it and something that it holds.
Shelf = Struct.new(:label, :books)
shelf = Shelf.new("poetry", ["Odes"]).freeze

begin
  shelf.label = "prose"
rescue FrozenError => error
  puts "assigning a field: #{error.class}"
end
shelf.books << "Sonnets"
puts "books: #{shelf.books}"

depth = shelf.books.size > 1 ? "one level deep" : "all the way down"
puts "answer: #{shelf.label == "poetry" ? "yes, #{depth}" : "no"}"
