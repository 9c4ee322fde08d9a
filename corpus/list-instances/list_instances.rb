# Walk the heap for the instances of a class.
class Ticket; end

first = Ticket.new
second = Ticket.new
copy = first.dup
tickets = [first, second, copy]

found = ObjectSpace.each_object(Ticket).count
puts "made #{tickets.size}, one of them a copy; found #{found}"
puts "answer: #{found == tickets.size ? "yes, ObjectSpace.each_object" : "only some"}"
