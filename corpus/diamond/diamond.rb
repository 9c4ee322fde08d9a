# Left and Right both override Base, and Both includes the two.
module Base
  def path = ["base"]
end
module Left
  include Base
  def path = ["left", *super]
end
module Right
  include Base
  def path = ["right", *super]
end
class Both
  include Left
  include Right
end

both = Both.new
puts "ancestors: #{Both.ancestors.first(4)}"
puts "answer: #{both.path.join(", then ")}"
