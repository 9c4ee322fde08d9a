# Why is neither the buffer nor the file ever released?
def schedule
  buffer = Array.new(1000) { Object.new }
  $later = proc { puts "done" }
end
class TempFile
  def initialize = ObjectSpace.define_finalizer(self, proc { puts "removed" })
end
class Base
  @@count = 0
end
class Derived < Base
  @@count = 10
end
schedule
TempFile.new
GC.start
Object.new
