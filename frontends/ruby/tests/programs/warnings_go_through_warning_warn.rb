def Warning.warn(message, category: nil) = print("#{category.inspect} #{message}")
LIMIT = 1
LIMIT = 2
module Old
  GONE = 1
  deprecate_constant :GONE
end
Old::GONE
Warning[:deprecated] = true
Old::GONE
$VERBOSE = true
class Twice
  def a; end
  def a; end
  def object_id = 1
end
$VERBOSE = nil
LIMIT = 3
