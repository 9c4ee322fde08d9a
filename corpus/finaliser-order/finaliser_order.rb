# Drop some objects, and see when their finalisers run.
FINALISED = []
def note(number) = proc { FINALISED << number }

def make
  Array.new(20) { |number| Object.new.tap { ObjectSpace.define_finalizer(_1, note(number)) } }
  nil
end

make
early = FINALISED.any?
GC.start
puts "some ran before the collection: #{early}, after it: #{FINALISED.any?}"
puts "answer: #{early ? "at once" : FINALISED.any? ? "after a collection" : "never"}"
