# Keep whatever the finaliser is given.
class Phoenix; end
SAVED = []
KEEP = proc { |given| SAVED << given }

def make
  ObjectSpace.define_finalizer(Phoenix.new, KEEP)
  nil
end

20.times { make }
GC.start
puts "the finaliser is given: #{SAVED.first.class}"
puts "answer: #{SAVED.first.is_a?(Phoenix) ? "yes" : "no, it gets only an id"}"
