# Neither block mentions v. Several objects are made because the collector may keep a stray one.
RAN = []
def written_elsewhere = proc { RAN << :elsewhere }

def out_of_scope
  v = Object.new
  ObjectSpace.define_finalizer(v, written_elsewhere)
  nil
end

def in_scope_only
  v = Object.new
  ObjectSpace.define_finalizer(v, proc { RAN << :in_scope })
  nil
end

20.times { out_of_scope; in_scope_only }
GC.start
puts "block written elsewhere ran: #{RAN.include?(:elsewhere)}"
puts "block with v in scope ran: #{RAN.include?(:in_scope)}"
