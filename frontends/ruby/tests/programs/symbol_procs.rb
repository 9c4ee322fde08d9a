class Door
  def open(*how, **options, &after) = [how, options, after&.call]
  private def lock = :locked
end
door = Door.new
open = :open.to_proc
p open.(door), open.(door, 1), open.(door, 1, 2) { 3 }, open.(door, wide: true), [1, 2].inject(&:+), %w[a b].map(&:upcase)
p open.lambda?, open.arity, open.parameters, open.source_location, open.equal?(:open.to_proc), door.instance_eval(&:class)
[-> { open.call }, -> { :lock.to_proc.(door) }, -> { :lock.to_proc.(door, 1, 2) }, -> { [1].each(&:absent) }].each do |attempt|
  attempt.call
rescue ArgumentError, NoMethodError => e
  puts e.message
end
Door.define_method(:twice, &:succ)
p door.twice(1)
module Loud
  refine(String) { def upcase = "#{self}!" }
end
def plain = %w[a].map(&:upcase)
using Loud
p %w[a].map(&:upcase), plain
class String
  def reverse = "patched"
end
p %w[ab].map(&:reverse)
class Symbol
  def to_proc = proc { |receiver| "#{self} of #{receiver}" }
end
p [1].map(&:to_s)
