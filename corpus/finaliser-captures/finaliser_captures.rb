# The careless block never mentions the object, but is written in its scope.
RAN = []
def note(kind) = proc { RAN << kind }

def careful
  ObjectSpace.define_finalizer(Object.new, note(:careful))
  nil
end

def careless
  object = Object.new
  ObjectSpace.define_finalizer(object, proc { RAN << :careless })
  nil
end

20.times { careful; careless }
GC.start
puts "finalisers that ran: #{RAN.uniq.sort}"
puts "answer: #{RAN.include?(:careless) ? "it still runs" : "the object is never collected"}"
