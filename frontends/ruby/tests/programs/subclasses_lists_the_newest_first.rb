class Shape; end
class Circle < Shape; prepend Comparable; end
class Square < Shape; include Enumerable; end
class Tile < Square; end
Shape.new.singleton_class
p Shape.subclasses, Square.subclasses, Tile.subclasses, Shape.singleton_class.subclasses
1000.times { Class.new(Tile) }
GC.start
p Tile.subclasses.size < 100
