# Why does a method that exists go to method_missing?
class Ghost
  def method_missing(name, *) = "boo"
  def to_s = "ghost"
  undef_method :inspect
  private def secret = 42
end
module Shout
  refine(Ghost) { def to_s = "GHOST" }
end
using Shout
ghost = Ghost.new
puts ghost.secret, ghost.inspect, ghost.float
puts ghost.to_s
