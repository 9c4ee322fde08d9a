require "objspace"
class Leaf; end
depth = ->(k) { n = 0; (n += 1; k = k.attached_object) while Class === k && k.singleton_class?; n }
p ObjectSpace.internal_class_of(ObjectSpace.internal_class_of(Leaf))
def Leaf.x; end
p ObjectSpace.internal_class_of(ObjectSpace.internal_class_of(Leaf))
tower = 4.times.inject(Leaf) { |k, _| k.singleton_class }
p tower, tower.superclass, depth.(tower), tower.ancestors.size, tower.ancestors.last(8)
leaf = Leaf.new
p leaf.singleton_class.singleton_class.superclass, leaf.singleton_class.ancestors.first(2), leaf.singleton_class.x
p nil.singleton_class, Comparable.singleton_class.superclass, BasicObject.singleton_class.superclass
[-> { 1.singleton_class }, -> { leaf.singleton_class.new }, -> { Class.new(leaf.singleton_class) }, -> { Class.new(Class) },
 -> { Class.new(1) }, -> { Integer.new }, -> { Integer.allocate }].each do |f|
  f.call
rescue => e
  p e
end
