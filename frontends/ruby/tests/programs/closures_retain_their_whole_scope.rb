class Big; end
def count = (GC.start; ObjectSpace.each_object(Big).count)
def holder; big = Big.new; other = 1; -> { other }; end
def no_block; big = Big.new; nil; end
h = holder; no_block; p count
h = nil; p count
def rescued; big = Big.new; raise "x"; rescue => e; e; end
e = rescued; p count
def bound; big = Big.new; binding; end
b = bound; p count; b.local_variable_set(:big, nil); p count
def arg(x) = (x = nil; count)
p arg(Big.new)
class Big; def meth = method(:meth); def blk = proc {}; end
m = Big.new.blk; p count; m = nil
